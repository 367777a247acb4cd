#pragma once

#include <QSettings>
#include <QTimer>

#include <functional>
#include <memory>

class QSplitter;

namespace rangelens {

/// What outlasts the window: its layout, the user's code and the recent files.
class Session : public QObject {
    Q_OBJECT

public:
    /// Nothing is read or written if `path` is empty, or holds a later format.
    Session(const QString& path, QWidget* window);

    QString savedCode() const;
    /// Restores the layout, and from now on saves it as it changes. `code` is saved once it differs from what it is
    /// now.
    void follow(std::function<QString()> code);
    void saveSoon();
    void save();

    /// The latest first.
    QStringList recentFiles() const;
    void addRecentFile(const QString& path);
    void clearRecentFiles();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QVariant read(const QString& key) const;
    void write(const QString& key, const QVariant& value);
    QList<std::pair<QString, QSplitter*>> splitters() const;

    QWidget* window_;
    /// It replaces its file atomically, and merges what several windows write.
    std::unique_ptr<QSettings> store_;
    QTimer delay_;
    std::function<QString()> code_;
    QString lastCode_;
    QStringList recent_;
};

} // namespace rangelens
