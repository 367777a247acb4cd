#pragma once

#include "ui/model/workspace.h"
#include "ui/widgets/theme.h"

#include <QObject>

namespace rangelens::ui {

class FileWatch;

/// The files that the user opened, of which the workspace shows one, and follows on disk.
class OpenFiles : public QObject {
    Q_OBJECT

public:
    using File = std::shared_ptr<const InputFile>;

    explicit OpenFiles(Workspace* workspace);

    /// Shows the first, with `choices`. A folder stands for its first image.
    void open(const std::vector<File>& files, Opening choices = {});
    /// For content with no file behind it that comes again and again. The views stay if its namesake is shown.
    void openInPlaceOfNamesake(const File& file);
    void openMask(File mask);
    void show(int index);
    void showNext(int step);
    /// The neighbour takes the place of the file that is shown.
    void moveInFolder(int step);
    void closeCurrent();

    const std::vector<Opening>& entries() const { return entries_; }
    bool isOpening() const { return wanted_ != nullptr; }
    /// Whether what is shown has changed on disk since, and cannot be read now.
    bool isBehindDisk() const { return unreadable_.has_value(); }
    /// -1 while a sample or a lesson is shown.
    int current() const;
    /// Whether it is, by any name, an image or a mask that has been opened.
    bool isInput(const std::filesystem::path& path) const;
    /// Makes a file, or the samples below a folder, count as inputs.
    void protect(const std::filesystem::path& path);

signals:
    /// The list, or the file that is shown.
    void changed();
    void allClosed();
    void noticed(rangelens::ui::Tone tone, const QString& title, const QString& message);
    /// What was last noticed no longer holds.
    void noticeEnded();

private:
    int indexOf(const File& file) const;
    void switchTo(const Opening& entry);
    void remember(const File& file);
    void followDisk();
    void noteArrival();
    void noteFailure(const QString& message);
    void noteFailedReload(const QString& message, const FileStamps& stamps);

    Workspace* workspace_;
    FileWatch* watch_;
    std::vector<Opening> entries_;
    std::vector<std::filesystem::path> everOpened_;
    /// The file on its way, and the one whose entry it takes over.
    File wanted_;
    File givingWay_;
    /// How far browsing has come, so that it can pass a file that cannot be read.
    QString browsed_;
    /// The files that are shown, as they were when they could not be read again.
    std::optional<FileStamps> unreadable_;
};

} // namespace rangelens::ui
