#pragma once

#include "ui/model/file_stamps.h"
#include "ui/model/snapshot.h"

#include <QObject>

namespace rangelens::ui {

class LatestJob;

/// A file, with all that the user chose for it.
struct Opening {
    Inputs inputs;
    /// Empty while `inputs.role` is a guess.
    std::optional<Role> role = {};
    /// Of the files on disk, from before they were read. The workspace adds those that are missing.
    FileStamps stamps = {};
};

/// The open file and the program, which all pages share, and what the program makes of the file.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace(Program program, const Expectations& expectations, QObject* parent);

    /// A file that cannot be read leaves the previous one open.
    void open(Opening opening);
    /// As `open`, but the views keep their zoom and position.
    void replace(Opening opening);
    /// Reads the file and its mask again, and keeps the views too. It does nothing while a file is on its way.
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
    /// Empty while a recording is shown in its place.
    Program programOnShow() const { return snapshot_.isRecorded() ? Program{} : program_; }
    /// Its file is null until one has been read.
    const Inputs& inputs() const { return current_.inputs; }
    const Opening& current() const { return current_; }
    /// What will be open once the work is done, if it can be read.
    const Opening& wanted() const { return opening_ ? *opening_ : current_; }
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
    /// Other draws and pipelines have added their findings.
    void furtherRunsDone();
    /// A file could not be opened as asked, and the previous one stays.
    void failed(const QString& message);
    /// The open file could not be read as it was at `stamps`, and its earlier content stays.
    void reloadFailed(const QString& message, const rangelens::ui::FileStamps& stamps);

private:
    enum class Arrival : std::uint8_t { Opens, Replaces, Reloads };

    void request(Opening opening, Arrival arrival);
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
    void giveUp(const QString& message);

    LatestJob* job_;
    LatestJob* fixJob_;
    Program program_;
    Expectations expectations_;
    Opening current_;
    std::optional<Opening> opening_;
    Arrival arrival_ = Arrival::Opens;
    /// Whether the program has changed since `snapshot_` was taken.
    bool isOutdated_ = false;
    Snapshot snapshot_;
    Snapshot lastGood_;
};

} // namespace rangelens::ui
