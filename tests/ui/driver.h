#pragma once

#include "ui/editor/code_editor.h"
#include "ui/inspect/stage_card.h"
#include "ui/inspect/stage_strip.h"
#include "ui/main_window.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/picture_view.h"

#include <QAbstractItemView>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QTabBar>
#include <QTest>
#include <QToolButton>

namespace rangelens::ui {

/// The real window, worked with clicks and keys. Each action waits for its result.
class Driver {
public:
    explicit Driver(const WindowOptions& options = {}) : window(options) {
        window.show();
        require(QTest::qWaitForWindowActive(&window), "an active window");
        settle();
    }

    void settle() const {
        require(QTest::qWaitFor([this] { return !window.isBusy(); }, 60000), "a result");
        QTest::qWait(10);
        // Nested layouts need a round of events each, which a busy machine does not fit into that time.
        for (int round = 0; round < 10; ++round)
            QApplication::processEvents();
    }

    template <class Widget>
    Widget* find(const QString& name = {}) const {
        auto* widget = window.findChild<Widget*>(name);
        require(widget != nullptr, name);
        return widget;
    }

    template <class Widget, class Predicate>
    Widget* findVisible(Predicate matches) const {
        const auto widgets = window.findChildren<Widget*>();
        const auto found = std::find_if(widgets.begin(), widgets.end(),
                                        [&](const Widget* widget) { return widget->isVisible() && matches(*widget); });
        require(found != widgets.end(), Widget::staticMetaObject.className());
        return *found;
    }

    QAbstractButton* button(const QString& text) const {
        return findVisible<QAbstractButton>([&](const auto& other) { return other.text().startsWith(text); });
    }
    PictureView* picture(const QString& name = "Stage") const { return field<PictureView>(name); }
    /// A field, list or slider, by its label.
    template <class Widget = QLineEdit>
    Widget* field(const QString& name) const {
        return findVisible<Widget>([&](const auto& other) { return other.accessibleName() == name; });
    }
    template <class Widget = QLineEdit>
    bool hasField(const QString& name) const {
        const auto widgets = window.findChildren<Widget*>();
        return std::any_of(widgets.begin(), widgets.end(),
                           [&](const Widget* other) { return other->isVisible() && other->accessibleName() == name; });
    }
    CodeEditor* editor() const { return find<CodeEditor>(); }
    QString label(const QString& name) const { return find<QLabel>(name)->text(); }
    StageCard* card(std::size_t index) const { return find<StageStrip>()->cards().at(index); }

    QStringList titles() const {
        QStringList texts;
        for (const StageCard* each : find<StageStrip>()->cards())
            texts << each->text();
        return texts;
    }

    /// What is drawn in the middle of a picture.
    QColor centreColour(const QString& name = "Stage") const {
        const QImage image = picture(name)->grab().toImage();
        return image.pixelColor(image.width() / 2, image.height() / 2);
    }

    void click(const QString& text) const {
        QTest::mouseClick(button(text), Qt::LeftButton);
        settle();
    }

    void choose(const QString& buttonText, const QString& entry) const {
        for (QAction* action : button(buttonText)->findChildren<QAction*>()) {
            if (action->text().startsWith(entry) && action->menu() == nullptr) {
                auto* menu = qobject_cast<QMenu*>(action->parent());
                menu->popup({});
                QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
                settle();
                return;
            }
        }
        require(false, entry);
    }

    void pick(const QString& name, const QString& text) const {
        auto* box = field<QComboBox>(name);
        const int row = box->findText(text, Qt::MatchContains);
        require(row >= 0, text);
        QTest::mouseClick(box, Qt::LeftButton);
        box->view()->setCurrentIndex(box->model()->index(row, 0));
        QTest::keyClick(box->view(), Qt::Key_Return);
        settle();
    }

    /// Clicks its way through the menu bar, by the start of each entry.
    void command(const QStringList& entries) const {
        auto* bar = find<QMenuBar>();
        QAction* action = entryOf(bar, entries.front());
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->actionGeometry(action).center());
        for (const QString& entry : entries.mid(1)) {
            QMenu* menu = action->menu();
            require(QTest::qWaitFor([menu] { return menu->isVisible(); }), "a menu");
            action = entryOf(menu, entry);
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
        }
        settle();
    }

    /// As in "Ctrl+O", to whatever has the focus.
    void press(const char* keys) {
        window.activateWindow();
        require(QTest::qWaitForWindowActive(&window), "an active window");
        QTest::keySequence(window.windowHandle(), QKeySequence(keys));
        settle();
    }

    void openWith(const QString& buttonText, const std::filesystem::path& path) const {
        if (buttonText == "Open…" || buttonText == "Open mask")
            command({"File", buttonText});
        else
            click(buttonText);
        answerDialog(path);
    }

    void answerDialog(const std::filesystem::path& path) const {
        auto* name = findVisible<QFileDialog>([](const auto&) { return true; })->findChild<QLineEdit*>();
        name->setText(path.c_str());
        QTest::keyClick(name, Qt::Key_Return);
        settle();
    }

    void pasteOverAll(const QString& code) const {
        QGuiApplication::clipboard()->setText(code);
        QTest::keySequence(editor(), QKeySequence::SelectAll);
        QTest::keySequence(editor(), QKeySequence::Paste);
        settle();
    }

    /// Where the editor shows the start of `text`.
    QRect placeOf(const QString& text) const {
        QTextCursor cursor(editor()->document());
        cursor.setPosition(static_cast<int>(editor()->toPlainText().indexOf(text)));
        return editor()->cursorRect(cursor);
    }

    void clickInCode(const QString& text) const {
        QTest::mouseClick(editor()->viewport(), Qt::LeftButton, {}, placeOf(text).center());
        settle();
    }

    void showPage(int page) const {
        auto* tabs = find<QTabBar>();
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(page).center());
        settle();
    }

    void type(const QString& text) const {
        QTest::keyClicks(editor(), text);
        settle();
    }

    void retype(const QString& code) const {
        QTest::keySequence(editor(), QKeySequence::SelectAll);
        type(code);
    }

    MainWindow window;

private:
    static QAction* entryOf(const QWidget* menu, const QString& text) {
        for (QAction* action : menu->actions())
            if (action->iconText().startsWith(text))
                return action;
        throw std::runtime_error("No menu has " + text.toStdString());
    }

    static void require(bool found, const QString& what) {
        if (!found)
            throw std::runtime_error("The test did not get " + what.toStdString());
    }
};

inline std::filesystem::path testFile(const char* name) {
    return std::filesystem::path(RANGELENS_TEST_DATA) / name;
}

} // namespace rangelens::ui
