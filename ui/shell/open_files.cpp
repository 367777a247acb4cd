#include "ui/shell/open_files.h"

#include "core/audit/pairing.h"
#include "core/io/readers.h"
#include "ui/model/sources.h"
#include "ui/shell/file_watch.h"

#include <QDirIterator>
#include <QFileInfo>

#include <algorithm>

namespace rangelens::ui {
namespace {

/// A dataset usually keeps its images in subfolders.
QStringList imagesInOrBelow(const QString& folder) {
    QStringList images = imagesIn(folder);
    QDirIterator below(folder, QDir::Dirs | QDir::NoDotAndDotDot, QDirIterator::Subdirectories);
    while (images.empty() && below.hasNext())
        images = imagesIn(below.next());
    return images;
}

} // namespace

OpenFiles::OpenFiles(Workspace* workspace) : QObject(workspace), workspace_(workspace), watch_(new FileWatch(this)) {
    connect(workspace_, &Workspace::opened, this, &OpenFiles::noteArrival);
    connect(workspace_, &Workspace::replaced, this, &OpenFiles::noteArrival);
    connect(workspace_, &Workspace::failed, this, &OpenFiles::noteFailure);
    connect(workspace_, &Workspace::reloadFailed, this, &OpenFiles::noteFailedReload);
    connect(watch_, &FileWatch::changed, workspace_, &Workspace::reload);
}

int OpenFiles::indexOf(const File& file) const {
    const QString path = fullPathOf(file);
    const auto found = std::ranges::find_if(entries_, [&](const Opening& entry) {
        return path.isEmpty() ? entry.inputs.file == file : fullPathOf(entry.inputs.file) == path;
    });
    return found == entries_.end() ? -1 : static_cast<int>(found - entries_.begin());
}

int OpenFiles::current() const {
    return indexOf(workspace_->inputs().file);
}

void OpenFiles::remember(const File& file) {
    protect(pathOf(fullPathOf(file)));
}

void OpenFiles::protect(const std::filesystem::path& path) {
    if (!std::ranges::contains(everOpened_, path))
        everOpened_.push_back(path);
}

bool OpenFiles::isInput(const std::filesystem::path& path) const {
    std::error_code missing;
    const auto wasOpened = [&](const std::filesystem::path& place) {
        return std::ranges::any_of(everOpened_,
                                   [&](auto& input) { return std::filesystem::equivalent(place, input, missing); });
    };
    if (wasOpened(path))
        return true;
    if (!std::filesystem::exists(path, missing) || !std::ranges::contains(readableExtensions(), extensionOf(path)))
        return false;
    for (auto folder = std::filesystem::absolute(path); folder.has_relative_path(); folder = folder.parent_path())
        if (wasOpened(folder))
            return true;
    return false;
}

void OpenFiles::open(const std::vector<File>& files, Opening choices) {
    emit noticeEnded();
    for (const File& given : files) {
        const QString path = fullPathOf(given);
        const QStringList images = QFileInfo(path).isDir() ? imagesInOrBelow(path) : QStringList();
        if (images.empty() && QFileInfo(path).isDir()) {
            emit noticed(Tone::Error, tr("This folder has no images"), path);
            continue;
        }
        const File file = images.empty() ? given : fileAt(images.front());
        remember(given);
        remember(file);
        if (indexOf(file) < 0)
            entries_.push_back({{.file = unread(file)}, choices.role});
        if (!choices.inputs.file)
            choices.inputs.file = file;
    }
    if (!choices.inputs.file)
        return;
    wanted_ = choices.inputs.file;
    givingWay_ = nullptr;
    workspace_->open(std::move(choices));
}

void OpenFiles::openInPlaceOfNamesake(const File& file) {
    const auto namesake = std::ranges::find_if(entries_, [&](const Opening& entry) {
        return entry.inputs.file->path().empty() && entry.inputs.file->name() == file->name();
    });
    if (namesake == entries_.end())
        return open({file});
    const bool isShown = namesake - entries_.begin() == current();
    const File earlier = namesake->inputs.file;
    const Opening entry{{.file = file}, namesake->role};
    if (!isShown) {
        entries_.erase(namesake);
        return open({file}, entry);
    }
    switchTo(entry);
    givingWay_ = earlier;
}

void OpenFiles::openMask(File mask) {
    emit noticeEnded();
    workspace_->setMask(std::move(mask));
}

void OpenFiles::switchTo(const Opening& entry) {
    emit noticeEnded();
    wanted_ = entry.inputs.file;
    givingWay_ = nullptr;
    // The view of a sample or a lesson is not worth keeping.
    if (current() < 0)
        workspace_->open(entry);
    else
        workspace_->replace(entry);
}

void OpenFiles::show(int index) {
    switchTo({unread(entries_.at(index).inputs), entries_[index].role});
}

void OpenFiles::showNext(int step) {
    const auto count = static_cast<int>(entries_.size());
    if (count > 0)
        show((std::max(wanted_ ? indexOf(wanted_) : current(), -step) + step + count) % count);
}

void OpenFiles::moveInFolder(int step) {
    const QString next = browsed_.isEmpty() ? QString() : neighbourOf(browsed_, step);
    if (next.isEmpty())
        return;
    browsed_ = next;
    const File file = fileAt(next);
    if (indexOf(file) >= 0) {
        show(indexOf(file));
        return;
    }
    switchTo({{.file = file}, current() < 0 ? std::nullopt : entries_[current()].role});
    givingWay_ = workspace_->inputs().file;
}

void OpenFiles::closeCurrent() {
    const int index = current();
    if (index < 0)
        return;
    entries_.erase(entries_.begin() + index);
    if (entries_.empty())
        emit allClosed();
    else
        show(std::min(index, static_cast<int>(entries_.size()) - 1));
}

void OpenFiles::noteArrival() {
    const Inputs& inputs = workspace_->inputs();
    const bool wasWanted = std::exchange(wanted_, nullptr) == inputs.file;
    const int givingWay = indexOf(std::exchange(givingWay_, nullptr));
    // An entry holds no pixels, so that any number of files can be open.
    if (const int index = wasWanted && givingWay >= 0 ? givingWay : current(); index >= 0)
        entries_[index] = {unread(inputs), workspace_->current().role};
    remember(inputs.file);
    remember(inputs.mask);
    browsed_ = fullPathOf(inputs.file);
    const FileStamps& read = workspace_->current().stamps;
    if (unreadable_ && (unreadable_ == read || unreadable_ != restamped(read))) {
        unreadable_.reset();
        emit noticeEnded();
    }
    followDisk();
    emit changed();
}

/// Also after a failure, since the workspace does not reload while a file is on its way.
void OpenFiles::followDisk() {
    watch_->watch(unreadable_.value_or(workspace_->current().stamps));
}

void OpenFiles::noteFailedReload(const QString& message, const FileStamps& stamps) {
    unreadable_ = stamps;
    followDisk();
    emit noticed(Tone::Warning, tr("The file changed and cannot be read now. This is its last picture."), message);
    emit changed();
}

void OpenFiles::noteFailure(const QString& message) {
    followDisk();
    if (const int index = indexOf(std::exchange(wanted_, nullptr)); index >= 0 && index != current())
        entries_.erase(entries_.begin() + index);
    emit noticed(Tone::Error, tr("This file cannot be shown"), message);
    emit changed();
}

} // namespace rangelens::ui
