#include "ui/shell/session.h"

#include "core/array/error.h"
#include "ui/model/settings_file.h"

#include <QEvent>
#include <QFileInfo>
#include <QMenu>
#include <QSplitter>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace rangelens::ui {
namespace {

constexpr int sessionFormat = 1;

/// Keeps another window from writing between this one's reading and writing. Unlike QLockFile, it leaves no file behind
/// after a crash.
class FolderLock {
public:
    explicit FolderLock(const QString& folder) : number_(::open(qUtf8Printable(folder), O_RDONLY | O_CLOEXEC)) {
        ::flock(number_, LOCK_EX);
    }
    ~FolderLock() { ::close(number_); }
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    int number_;
};

} // namespace

Session::Session(QString path, QWidget* window)
    : QObject(window), path_(std::move(path)), window_(window), recent_(read("recent").toStringList()) {
    delay_.setInterval(400);
    delay_.setSingleShot(true);
    connect(&delay_, &QTimer::timeout, this, &Session::save);
}

bool Session::isOfLaterFormat() const {
    return readSetting(path_, "format").toInt() > sessionFormat;
}

QVariant Session::read(const QString& key) const {
    return path_.isEmpty() || isOfLaterFormat() ? QVariant() : readSetting(path_, key);
}

void Session::change(const QString& key, const QVariant& value) {
    changes_[key] = value;
    saveSoon();
}

QString Session::savedCode() const {
    return read("code").toString();
}

/// Each splitter is stored under the class name of its parent, so that a new page leaves the others as they were.
QList<std::pair<QString, QSplitter*>> Session::splitters() const {
    QList<std::pair<QString, QSplitter*>> found;
    QHash<QString, int> counts;
    for (QSplitter* splitter : window_->findChildren<QSplitter*>()) {
        const QString holder = QString(splitter->parent()->metaObject()->className()).section(':', -1);
        if (splitter->window() == window_)
            found.emplace_back(QString("splitters/%1%2").arg(holder).arg(counts[holder]++), splitter);
    }
    return found;
}

void Session::follow(std::function<QString()> code) {
    code_ = std::move(code);
    ownCode_ = lastCode_ = code_();
    window_->restoreGeometry(read("geometry").toByteArray());
    window_->installEventFilter(this);
    for (const auto& [key, splitter] : splitters()) {
        splitter->restoreState(read(key).toByteArray());
        connect(splitter, &QSplitter::splitterMoved, this,
                [this, name = key, moved = splitter] { change(name, moved->saveState()); });
    }
}

bool Session::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Move || event->type() == QEvent::Resize)
        saveSoon();
    if (event->type() != QEvent::Close || mayClose())
        return false;
    event->ignore();
    return true;
}

bool Session::mayClose() {
    save();
    if (!failure_ || lastCode_.isEmpty() || std::exchange(dispensable_, lastCode_) == lastCode_)
        return true;
    emit codeNotKept(*failure_, true);
    return false;
}

void Session::saveSoon() {
    // Not restarted, so that steady typing is saved too.
    if (code_ && !delay_.isActive())
        delay_.start();
}

void Session::listEarlierCode(QMenu* menu) {
    QStringList texts = QStringList(savedCode()) + read("earlier").toStringList();
    texts.removeAll(code_());
    texts.removeAll(QString());
    constexpr int widestText = 420;
    for (const QString& code : texts) {
        const QString text = menu->fontMetrics().elidedText(code.simplified(), Qt::ElideMiddle, widestText);
        menu->addAction(QString(text).replace('&', "&&"), this, [this, code] {
            save();
            // What the editor holds now joins the list in turn.
            ownCode_.clear();
            emit earlierCodeChosen(code);
        });
    }
    if (texts.empty())
        menu->addAction(tr("None"))->setEnabled(false);
}

QStringList Session::earlierCodeBeside(const QString& code) const {
    constexpr int mostKept = 30;
    QStringList texts = QStringList(savedCode()) + read("earlier").toStringList();
    for (const QString& needless : {QString(), ownCode_, code})
        texts.removeAll(needless);
    texts.removeDuplicates();
    return texts.mid(0, mostKept);
}

void Session::writeChanges() {
    const FolderLock lock(QFileInfo(path_).path());
    if (isOfLaterFormat())
        throw FileError("{} belongs to a later version of RangeLens", path_.toStdString());
    changes_["format"] = sessionFormat;
    if (changes_.contains("code"))
        changes_["earlier"] = earlierCodeBeside(changes_["code"].toString());
    writeSettings(path_, changes_);
    ownCode_ = changes_.value("code", ownCode_).toString();
    changes_.clear();
}

void Session::save() {
    if (const QString code = code_(); std::exchange(lastCode_, code) != code)
        changes_["code"] = code;
    if (const QByteArray geometry = window_->saveGeometry(); std::exchange(lastGeometry_, geometry) != geometry)
        changes_["geometry"] = geometry;
    if (path_.isEmpty() || changes_.empty())
        return;
    try {
        writeChanges();
        if (std::exchange(failure_, std::nullopt))
            emit codeKept();
    } catch (const FileError& error) {
        // The layout alone is not worth a message.
        if (changes_.contains("code") && !std::exchange(failure_, QString::fromUtf8(error.what())))
            emit codeNotKept(*failure_, false);
    }
}

void Session::addRecentFile(const QString& path) {
    constexpr int mostKept = 10;
    recent_.removeAll(path);
    recent_ = QStringList{path} + recent_.mid(0, mostKept - 1);
    change("recent", recent_);
}

void Session::clearRecentFiles() {
    recent_.clear();
    change("recent", recent_);
}

} // namespace rangelens::ui
