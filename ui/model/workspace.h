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
    void setCode(std::string code);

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
    void run();
    void accept(const Inputs& inputs, Snapshot snapshot);
    void refuse(const QString& message);

    LatestJob* job_;
    Program program_;
    Inputs inputs_;
    std::optional<Inputs> opening_;
    Snapshot snapshot_;
    Snapshot lastGood_;
};

} // namespace rangelens
