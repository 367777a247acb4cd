#include "core/io/files.h"
#include "tests/ui/driver.h"
#include "ui/shell/open_files.h"

#include <QAccessible>
#include <QSplitter>
#include <QTemporaryDir>

using namespace rangelens;
using namespace rangelens::ui;
namespace fs = std::filesystem;

class ShellTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> folder_;

    fs::path at(const char* name) const { return folder_->filePath(name).toStdString(); }

    fs::path paint(const char* name, const QColor& colour) const {
        QImage image(40, 30, QImage::Format_RGB888);
        image.fill(colour);
        image.save(at(name).c_str(), "PNG");
        return at(name);
    }

    fs::path write(const char* name, std::string_view text) const {
        writeAtomically(at(name), std::as_bytes(std::span(text)));
        return at(name);
    }

    static Notice* notice(const Driver& app) { return app.find<Notice>("fileNotice"); }

private slots:
    void initTestCase() { applyTheme(false); }
    void init() { folder_.emplace(); }

    void browsesAFolderInNaturalOrder() {
        paint("a10.PNG", Qt::blue);
        paint("a2.png", Qt::green);
        paint("a1.png", Qt::red);
        for (const char* name : {"._a1.png", "a0.txt", "a3.png"})
            write(name, "no picture");
        Driver app({.files = {at("")}, .program = {"PILToTensor()"}});
        QCOMPARE(app.label("fileName"), "a1.png");
        app.picture()->zoomTo(4);
        app.press("Alt+Right");
        QCOMPARE(app.centreColour(), QColor(Qt::green));
        app.click("›");
        QVERIFY(notice(app)->message().contains("a3.png"));
        app.click("›");
        QCOMPARE(app.label("fileName"), "a10.PNG");
        app.press("Alt+Right");
        app.press("Alt+Left");
        QCOMPARE(app.label("fileName"), "a10.PNG");
        QCOMPARE(app.picture()->zoom(), 4.0);
        QCOMPARE(app.editor()->toPlainText(), "PILToTensor()");
        QVERIFY(!app.hasField<QToolButton>("Open files"));
    }

    void saysThatAFolderIsEmpty() {
        const Driver app({.files = {at("")}});
        QCOMPARE(notice(app)->title(), "This folder has no images");
    }

    void switchesBetweenFilesAndClosesThem() {
        Driver app({.files = {paint("a.png", Qt::red), paint("b&b.png", Qt::green)}});
        app.openWith("Open…", paint("c.png", Qt::blue));
        QVERIFY(app.button("3 of 3"));
        app.press("Ctrl+PgUp");
        QCOMPARE(app.centreColour(), QColor(Qt::green));
        app.press("Ctrl+W");
        QCOMPARE(app.label("fileName"), "c.png");
        QMenu* menu = app.field<QToolButton>("Open files")->menu();
        menu->popup({});
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().front()).center());
        app.settle();
        QCOMPARE(app.centreColour(), QColor(Qt::red));
        app.press("Ctrl+W");
        app.press("Ctrl+W");
        QCOMPARE(app.label("fileName"), "lake.jpg");
        app.command({"File", "Open recent", folder_->path().section('/', -1) + "/c.png"});
        QCOMPARE(app.centreColour(), QColor(Qt::blue));
    }

    void followsTheFileOnDisk() {
        const Driver app({.files = {paint("a.png", Qt::red)}});
        app.picture()->zoomTo(4);
        paint("a.png", Qt::green);
        QTRY_COMPARE(app.centreColour(), QColor(Qt::green));
        fs::rename(paint("new.png", Qt::blue), at("a.png"));
        QTRY_COMPARE(app.centreColour(), QColor(Qt::blue));
        fs::resize_file(at("a.png"), 40);
        QTRY_VERIFY(notice(app)->isVisible());
        app.click("Dismiss");
        QVERIFY(app.find<QLabel>("behindDisk")->isVisible());
        fs::remove(at("a.png"));
        QTRY_VERIFY(notice(app)->isVisible());
        app.retype("PILToTensor()");
        QCOMPARE(app.titles().back(), "PILToTensor");
        QCOMPARE(app.centreColour(), QColor(Qt::blue));
        paint("a.png", Qt::red);
        QTRY_COMPARE(app.centreColour(), QColor(Qt::red));
        QVERIFY(!notice(app)->isVisible() && !app.find<QLabel>("behindDisk")->isVisible());
        QCOMPARE(app.picture()->zoom(), 4.0);
    }

    void seesAChangeBetweenReadingAndShowing() {
        const Driver app;
        const auto file = std::make_shared<const InputFile>(paint("a.png", Qt::red));
        file->value();
        app.find<OpenFiles>()->open({file});
        QTest::qSleep(20);
        paint("a.png", Qt::green);
        QTRY_COMPARE(app.centreColour(), QColor(Qt::green));
    }

    void opensAndSavesTheProgram() {
        Driver app;
        app.command({"Pipeline", "Open program"});
        app.answerDialog(write("mine.py", "\xEF\xBB\xBF# größe\r\nPILToTensor()\r\n"));
        QCOMPARE(app.editor()->toPlainText(), "# größe\nPILToTensor()\n");
        app.retype("ToTensor()");
        app.press("Ctrl+S");
        QCOMPARE(readText(at("mine.py")), "ToTensor()");
        app.press("Ctrl+Shift+S");
        app.answerDialog(at("other"));
        QCOMPARE(readText(at("other.py")), "ToTensor()");
        app.command({"Pipeline", "Open program"});
        app.answerDialog(testFile("mode_rgb.png"));
        QCOMPARE(notice(app)->title(), "This program cannot be opened");
        QCOMPARE(app.editor()->toPlainText(), "ToTensor()");
    }

    void exportsExactValues() {
        for (const char* name : {"mode_rgb.png", "mode_rgba.png", "mode_i16.png", "mode_p.png"}) {
            const Array original = InputFile(testFile(name)).value().array;
            const Driver app({.files = {testFile(name)}, .program = {"PILToTensor()"}});
            for (const char* entry : {"Export stage as PNG", "Export stage as .npy"}) {
                app.command({"File", entry});
                app.answerDialog(at("out"));
                QCOMPARE(notice(app)->message(), "It holds the stage's exact values.");
                app.command({"View", "Previous stage"});
            }
            for (const char* written : {"out.png", "out.npy"}) {
                QCOMPARE(InputFile(at(written)).value().array.toDoubles(), original.toDoubles());
                fs::remove(at(written));
            }
        }
    }

    void exportsFloatsAsShown() {
        Driver app({.files = {paint("a.png", {10, 200, 30})}});
        app.press("Ctrl+Shift+E");
        app.answerDialog(at("out.png"));
        QVERIFY(notice(app)->message().contains("as shown"));
        QCOMPARE(QImage(at("out.png").c_str()).pixelColor(39, 29), QColor(10, 200, 30));
    }

    void neverWritesOverAnInput() {
        Driver app({.files = {paint("a.png", Qt::red)}});
        const std::string before = readText(at("a.png"));
        fs::create_symlink(at("a.png"), at("link.npy"));
        app.press("Ctrl+Alt+E");
        app.find<QFileDialog>()->setOption(QFileDialog::DontConfirmOverwrite);
        app.answerDialog(at("link.npy"));
        QCOMPARE(notice(app)->title(), "Nothing was written");
        QCOMPARE(readText(at("a.png")), before);
    }

    void copiesAReport() {
        Driver app({.files = {paint("<b>_a|.png", {51, 102, 255})},
                    .program = {"# ```\nx = ToTensor()(Image.open(path))\nx = x / 255\n"}});
        app.press("Ctrl+Shift+C");
        const QString report = QGuiApplication::clipboard()->text();
        for (const char* part :
             {R"(\<b\>\_a\|.png)", "\n````python\n# ```\n", "| 1 | 2 | ToTensor | tensor | float32 |",
              "| 0.4 | 0 | 0 | 0 |", "scaled-twice", "```diff\n-x = x / 255"})
            QVERIFY2(report.contains(part), qPrintable(part + report));
    }

    void keepsCodeAndLayoutWithoutBeingClosed() {
        const Driver first({.session = at("session.ini")});
        auto* splitter = first.find<QSplitter>();
        QTest::mousePress(splitter->handle(1), Qt::LeftButton);
        QTest::mouseMove(splitter->handle(1), splitter->handle(1)->rect().center() + QPoint(-30, 0));
        QTest::mouseRelease(splitter->handle(1), Qt::LeftButton);
        const int width = splitter->sizes().front();
        QVERIFY(width < 380);
        first.retype("PILToTensor()");
        QTRY_VERIFY(fs::exists(at("session.ini")) && readText(at("session.ini")).contains("PILToTensor()"));
        const Driver second({.session = at("session.ini")});
        QCOMPARE(second.editor()->toPlainText(), "PILToTensor()");
        QCOMPARE(second.find<QSplitter>()->sizes().front(), width);
        QCOMPARE(second.window.height(), first.window.height());
    }

    void losesNoCodeToAnotherWindowOrTheCommandLine() {
        const fs::path session = write("session.ini", "[General]\nformat=1\ncode=Grayscale()\n");
        for (const char* given : {"ToTensor()", "PILToTensor()"}) {
            Driver app({.program = {given}, .session = session});
            app.type(" ");
            QVERIFY(app.window.close());
        }
        const Driver app({.session = session});
        for (const char* code : {"Grayscale()", "ToTensor()", "PILToTensor()"}) {
            app.command({"Pipeline", "Earlier code", code});
            QCOMPARE(app.editor()->toPlainText().trimmed(), code);
        }
    }

    void opensFormat1AndKeepsItsCodeUntilAnEdit() {
        const fs::path session = write("session.ini", "[General]\nformat=1\ncode=\"# a, b\\nPILToTensor()\"\n");
        QVERIFY(Driver({.program = {"ToTensor()"}, .session = session}).window.close());
        QVERIFY(Driver({.lesson = 1, .session = session}).window.close());
        QCOMPARE(Driver({.session = session}).editor()->toPlainText(), "# a, b\nPILToTensor()");
        Driver app({.program = {"ToTensor()"}, .session = session});
        app.retype("Grayscale()");
        app.press("Ctrl+Q");
        QCOMPARE(Driver({.session = session}).editor()->toPlainText(), "Grayscale()");
    }

    void leavesALaterFormatAlone() {
        const std::string later = "[General]\nformat=2\ncode=later\n";
        Driver app({.session = write("session.ini", later)});
        app.retype("ToTensor()");
        app.window.close();
        QCOMPARE(readText(at("session.ini")), later);
    }

    void worksByKeyboard() {
        Driver app;
        app.press("F7");
        QCOMPARE(app.label("stageTitle"), "ToTensor");
        app.press("F6");
        app.press("Shift+F6");
        QVERIFY(app.editor()->hasFocus());
        app.press("F6");
        QVERIFY(app.card(1)->hasFocus());
        app.press("F6");
        QVERIFY(app.picture()->hasFocus());
        QSet<QWidget*> reached;
        for (int i = 0; i < 60 && !app.editor()->hasFocus(); ++i) {
            app.press("Tab");
            reached << app.window.focusWidget();
        }
        QVERIFY(reached.contains({app.find<QTabBar>(), app.button("Samples"), app.button("Add step"), app.editor()}));
        app.press("Ctrl+Tab");
        QCOMPARE(app.find<QTabBar>()->currentIndex(), 1);
        app.press("Ctrl+Shift+Tab");
        QCOMPARE(app.find<QTabBar>()->currentIndex(), 0);
    }

    void listsEachShortcutOnce() {
        Driver app;
        app.press("F1");
        QStringList listed;
        for (const QLabel* label : app.find<QDialog>("sheet")->findChildren<QLabel*>())
            if (label->property("look") == "key")
                listed << label->text();
        QVERIFY(listed.contains("Ctrl+S") && listed.contains("Ctrl+K") && listed.contains("Alt+I"));
        for (const QString& keys : listed.filter("+"))
            QVERIFY2(listed.count(keys) == 1, qPrintable(keys));
        const QSize size = app.find<QDialog>("sheet")->size();
        QVERIFY(size.width() <= 1280 && size.height() <= 700);
        app.click("Close");
        app.command({"Help", "About"});
        QCOMPARE(app.find<QDialog>("sheet")->windowTitle(), "About");
    }

    void namesEveryControl() {
        const Driver app;
        app.choose("Samples", "The photo with its mask");
        QStringList unnamed;
        for (int page = 0; page < app.find<QTabBar>()->count(); ++page) {
            app.showPage(page);
            for (QWidget* widget : app.window.findChildren<QWidget*>())
                if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                    widget->focusProxy() == nullptr &&
                    QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
                    unnamed << QString(widget->metaObject()->className()) + " in " +
                                   widget->parent()->metaObject()->className();
        }
        QCOMPARE(unnamed.join(", "), "");
        QVERIFY(app.window.minimumSizeHint().width() <= 1280);
    }
};

QTEST_MAIN(ShellTest)
#include "shell_test.moc"
