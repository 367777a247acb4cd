#include "ui/shell/session.h"

#include <QEvent>
#include <QSplitter>

namespace rangelens {
namespace {

constexpr int sessionFormat = 1;

} // namespace

Session::Session(const QString& path, QWidget* window) : QObject(window), window_(window) {
    if (!path.isEmpty())
        store_ = std::make_unique<QSettings>(path, QSettings::IniFormat);
    if (read("format").toInt() > sessionFormat)
        store_.reset();
    recent_ = read("recent").toStringList();
    delay_.setInterval(400);
    delay_.setSingleShot(true);
    connect(&delay_, &QTimer::timeout, this, &Session::save);
}

QVariant Session::read(const QString& key) const {
    return store_ ? store_->value(key) : QVariant();
}

void Session::write(const QString& key, const QVariant& value) {
    if (!store_ || store_->value(key) == value)
        return;
    store_->setValue("format", sessionFormat);
    store_->setValue(key, value);
}

QString Session::savedCode() const {
    return read("code").toString();
}

/// Each is known by the class of what holds it, so that a new page leaves the others as they were.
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
    lastCode_ = code_();
    window_->restoreGeometry(read("geometry").toByteArray());
    window_->installEventFilter(this);
    for (const auto& [key, splitter] : splitters()) {
        splitter->restoreState(read(key).toByteArray());
        connect(splitter, &QSplitter::splitterMoved, this,
                [this, name = key, moved = splitter] { write(name, moved->saveState()); });
    }
}

bool Session::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Move || event->type() == QEvent::Resize)
        saveSoon();
    else if (event->type() == QEvent::Close)
        save();
    return false;
}

void Session::saveSoon() {
    // Not restarted, so that steady typing is saved too.
    if (store_ && code_ && !delay_.isActive())
        delay_.start();
}

void Session::save() {
    if (const QString code = code_(); std::exchange(lastCode_, code) != code)
        write("code", code);
    write("geometry", window_->saveGeometry());
    if (store_)
        store_->sync();
}

QStringList Session::recentFiles() const {
    return recent_;
}

void Session::addRecentFile(const QString& path) {
    constexpr int mostKept = 10;
    recent_.removeAll(path);
    recent_ = QStringList{path} + recent_.mid(0, mostKept - 1);
    write("recent", recent_);
}

void Session::clearRecentFiles() {
    recent_.clear();
    write("recent", recent_);
}

} // namespace rangelens
