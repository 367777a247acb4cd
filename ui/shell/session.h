#pragma once

#include <QTimer>
#include <QVariantMap>

#include <functional>
#include <optional>

class QMenu;
class QSplitter;

namespace rangelens::ui {

/// What outlasts the window: its layout, the user's code and the recent files.
class Session : public QObject {
    Q_OBJECT

public:
    /// Nothing is read or written if `path` is empty, or holds a later format.
    Session(QString path, QWidget* window);

    QString savedCode() const;
    /// Restores the layout, and from now on saves it as it changes. `code` is saved once it differs from what it is
    /// now. If it cannot be, the window refuses the first request to close.
    void follow(std::function<QString()> code);
    void saveSoon();
    /// The user has it in a file of their own, so closing loses nothing.
    void noteSavedElsewhere(const QString& code) { dispensable_ = code; }

    /// Code that was kept until another window, or code from the command line, took its place.
    void listEarlierCode(QMenu* menu);

    /// The latest first.
    const QStringList& recentFiles() const { return recent_; }
    void addRecentFile(const QString& path);
    void clearRecentFiles();

signals:
    /// Comes once when saving starts to fail, and again if that stops the window from closing.
    void codeNotKept(const QString& cause, bool isClosing);
    /// Saving works again.
    void codeKept();
    void earlierCodeChosen(const QString& code);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QVariant read(const QString& key) const;
    bool isOfLaterFormat() const;
    void change(const QString& key, const QVariant& value);
    QStringList earlierCodeBeside(const QString& code) const;
    void writeChanges();
    void save();
    bool mayClose();
    QList<std::pair<QString, QSplitter*>> splitters() const;

    QString path_;
    QWidget* window_;
    QTimer delay_;
    std::function<QString()> code_;
    QString lastCode_;
    /// What this window last read or wrote. An edit may replace that, and nothing else.
    QString ownCode_;
    QStringList recent_;
    QByteArray lastGeometry_;
    /// They stay until they are written.
    QVariantMap changes_;
    /// Why the code is not kept.
    std::optional<QString> failure_;
    QString dispensable_;
};

} // namespace rangelens::ui
