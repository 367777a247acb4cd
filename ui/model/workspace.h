#pragma once

#include "ui/model/snapshot.h"

#include <QObject>

namespace rangelens {

class LatestJob;

/// The open file and the program, which all pages share, and what the program makes of the file.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace(Program program, QObject* parent);

    /// A file that cannot be read leaves the previous one open.
    void open(Inputs inputs);
    /// Null removes it.
    void setMask(std::shared_ptr<const InputFile> mask);
    void setEntry(std::string entry);
    void setAxes(std::string axes);

    void setCode(std::string code);
    void setSettings(std::vector<std::pair<std::string, std::string>> settings);
    /// It is dropped once the code is edited so that it no longer has this pipeline.
    void setResult(std::string result);
    void setSeed(std::uint64_t seed);

    const Program& program() const { return program_; }
    /// Its file is null until one has been read.
    const Inputs& inputs() const { return inputs_; }
    const Snapshot& snapshot() const { return snapshot_; }

signals:
    void opened();
    void inspected();
    /// The file could not be read, or its stages could not be measured.
    void failed(const QString& message);

private:
    template <class Field>
    void change(Field& field, Field value);
    /// The inputs that the next run will use, to be changed.
    Inputs& nextInputs();
    void run();
    bool hasLostResult(const Snapshot& snapshot) const;
    void accept(const Inputs& inputs, Snapshot snapshot);
    void refuse(const QString& message);

    LatestJob* job_;
    Program program_;
    Inputs inputs_;
    std::optional<Inputs> opening_;
    /// Whether the program has changed since `snapshot_` was taken.
    bool isOutdated_ = false;
    Snapshot snapshot_;
    Snapshot lastGood_;
};

} // namespace rangelens
