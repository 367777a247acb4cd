#include "tests/ui/driver.h"

#include <QScrollBar>

using namespace rangelens;
using namespace rangelens::ui;

class EditorTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyTheme(false); }

    void wrapsLongLinesWithAHangingIndent() {
        const Driver app;
        app.pasteOverAll("Compose([\n    transforms.ToTensor(), transforms.Normalize([0.5], [0.5]),\n])");
        QCOMPARE(app.editor()->horizontalScrollBar()->maximum(), 0);
        const QRect start = app.placeOf("transforms.ToTensor");
        const QRect rest = app.placeOf("[0.5]),");
        QVERIFY(rest.top() > start.top() && app.placeOf("\n])").top() == rest.top());
        const QPoint wrapped(0, rest.center().y());
        QVERIFY(app.editor()->cursorRect(app.editor()->cursorForPosition(wrapped)).left() > start.left());
    }

    void pastesIndentedCodeWithTabsAndCrLf() {
        const Driver app;
        app.pasteOverAll("\t\tself.t = Compose([\r\n# why\r\n\r\n\t\t\tPILToTensor(),\r\n\t\t])\r\n");
        QCOMPARE(app.editor()->toPlainText(), "self.t = Compose([\n# why\n\n\tPILToTensor(),\n])\n");
        QCOMPARE(app.titles(), QStringList({"Image.open", "PILToTensor"}));
        QTest::keySequence(app.editor(), QKeySequence::Undo);
        QVERIFY(app.editor()->toPlainText().contains("Normalize"));
    }

    void selectsTheInnermostStepThatIsClicked() {
        const Driver app({.program = {"# größe 😀\nx = Image.open(path)\nToPILImage()(ToTensor()(x))"}});
        app.clickInCode("Tensor()");
        QCOMPARE(app.label("stageTitle"), "ToTensor");
        app.clickInCode("open");
        QCOMPARE(app.label("stageTitle"), "Image.open");
        app.clickInCode("größe");
        QCOMPARE(app.label("stageTitle"), "Image.open");
    }

    void fixesAMisspeltNameInOneClick() {
        const Driver app({.program = {"T.Compose([\n  T.ToTensor(),\n  T.Normalise([0.5], [0.5])])"}});
        QVERIFY(app.find<Notice>("problem")->title().startsWith("Line 3"));
        QCOMPARE(app.titles().mid(0, 2), QStringList({"Image.open", "ToTensor"}));
        app.click("Fix");
        QCOMPARE(app.editor()->toPlainText(), "T.Compose([\n  T.ToTensor(),\n  T.Normalize([0.5], [0.5])])");
        QCOMPARE(app.titles().back(), "Normalize");
    }
};

QTEST_MAIN(EditorTest)
#include "editor_test.moc"
