#pragma once

#include "ui/model/snapshot.h"

#include <QObject>

namespace rangelens {

class LatestJob;

struct Opening {
    Inputs inputs;
    /// Empty while `inputs.role` is a guess.
    std::optional<Role> role;
    bool keepsViews = false;
};

/// The open file and the program, which all pages share, and what the program makes of the file.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace(Program program, const Expectations& expectations, QObject* parent);

    /// A file that cannot be read leaves the previous one open. Without a `role`, it is guessed.
    void open(Inputs inputs, std::optional<Role> role);
    /// As `open`, but the views keep their zoom and position.
    void replace(Inputs inputs, std::optional<Role> role);
    /// Reads the file and its mask again, and keeps the views too.
    void reload();
    void setRole(Role role);
    /// Null removes it.
    void setMask(std::shared_ptr<const InputFile> mask);
    void setEntry(std::string entry);
    void setAxes(std::string axes);

    void setCode(std::string code);
    void setSettings(std::vector<std::pair<std::string, std::string>> settings);
    /// It is dropped once the code is edited so that it no longer has this pipeline.
    void setResult(std::string result);
    void setSeed(std::uint64_t seed);
    void setExpectations(const Expectations& expectations);

    const Program& program() const { return program_; }
    /// Its file is null until one has been read.
    const Inputs& inputs() const { return current_.inputs; }
    bool isRoleChosen() const { return current_.role.has_value(); }
    const Expectations& expectations() const { return expectations_; }
    const Snapshot& snapshot() const { return snapshot_; }

signals:
    void opened();
    /// Comes instead of `opened` if the views are to stay as they are.
    void replaced();
    /// The snapshot is out of date, and a new one is on its way.
    void programChanged();
    void inspected();
    /// The snapshot's findings now have their fixes. It never comes for a snapshot that is out of date.
    void fixesFound();
    /// The file could not be read, or its stages could not be measured.
    void failed(const QString& message);

private:
    template <class Field>
    void change(Field& field, Field value);
    /// The inputs that the next run will use, to be changed.
    Opening& next();
    void outdate();
    void findFixes();
    void run();
    bool hasLostResult(const Snapshot& snapshot) const;
    void accept(const Opening& opening, Snapshot snapshot);
    void refuse(const QString& message);

    LatestJob* job_;
    LatestJob* fixJob_;
    Program program_;
    Expectations expectations_;
    Opening current_;
    std::optional<Opening> opening_;
    /// Whether the program has changed since `snapshot_` was taken.
    bool isOutdated_ = false;
    Snapshot snapshot_;
    Snapshot lastGood_;
};

} // namespace rangelens
