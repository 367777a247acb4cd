#include "core/array/limits.h"
#include "tests/support/files.h"
#include "tests/ui/driver.h"
#include "ui/model/workspace.h"

using namespace rangelens;
using namespace rangelens::ui;
using Emphasis = StageCard::Emphasis;

/// What a run needs beside the code: names, the pipeline to show and the seed.
class ProgramTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyTheme(false); }

    void fillsInAnUndefinedNameAndKeepsTheFocus() {
        const Driver app(
            {.program = {.code = "ToTensor(), Normalize(cfg.mean, cfg.std)", .settings = {{"cfg.std", "[0.5]"}}}});
        QCOMPARE(app.field("cfg.std")->text(), "[0.5]");
        QLineEdit* mean = app.field("cfg.mean");
        QTest::mouseClick(mean, Qt::LeftButton);
        for (const char key : std::string("[0.5]")) {
            QTest::keyClick(mean, key);
            app.settle();
            QVERIFY(app.field("cfg.mean") == mean && mean->hasFocus());
        }
        QVERIFY(app.card(2)->badges(Emphasis::Changed).front().startsWith("-1.."));
        QTest::mouseClick(mean->findChild<QToolButton*>(), Qt::LeftButton);
        app.settle();
        QVERIFY(app.find<Notice>("problem")->message().contains("cfg.mean"));
        app.editor()->setFocus();
        app.pasteOverAll("ToTensor()");
        QVERIFY(!app.hasField("cfg.mean") && app.hasField("cfg.std"));
    }

    void keepsTheLastResultAsStaleWhileMemoryIsShort() {
        const Driver app({.files = {testFile("float32_3ch.npy")}, .program = {"np.load(path)"}});
        const Snapshot& snapshot = app.window.workspace().snapshot();
        {
            const auto restore = qScopeGuard([limit = memoryLimit()] { setMemoryLimit(limit); });
            setMemoryLimit(1);
            // A view takes no memory, so what fails is measuring it.
            app.pasteOverAll("np.load(path)[1:]");
            QVERIFY(app.find<Notice>("problem")->message().contains("--max-memory"));
            QVERIFY(snapshot.stages.size() == 1 && snapshot.stages.front().isStale);
            for (const int page : {1, 2, 3, 0})
                app.showPage(page);
        }
        app.pasteOverAll("np.load(path)[2:]");
        QVERIFY(!snapshot.problem && snapshot.stages.size() == 2 && !snapshot.stages.front().isStale);
    }

    void offersTheOpenFileForAnImage() {
        const Driver app({.program = {"x = TF.to_tensor(img)"}});
        app.click("Image.open(path)");
        QCOMPARE(app.field("img")->text(), "Image.open(path)");
        QCOMPARE(app.titles(), QStringList({"Image.open", "to_tensor"}));
    }

    void picksAPipelineUntilTheCodeLosesIt() {
        const Driver app({.program = {"train = Compose([PILToTensor()])\nval = Compose([ToTensor()])"}});
        QCOMPARE(app.titles().back(), "ToTensor");
        app.pick("Show", "train");
        QCOMPARE(app.titles().back(), "PILToTensor");
        app.type("(");
        QCOMPARE(app.field<QComboBox>("Show")->currentText(), "train");
        app.pasteOverAll("other = Compose([ToTensor(), ToPILImage()])");
        QCOMPARE(app.titles().back(), "ToPILImage");
        QVERIFY(!app.hasField<QComboBox>("Show") && !app.find<Notice>("problem")->isVisible());
    }

    void explainsAMistypedResult() {
        const Driver app({.program = {.code = "train = Compose([ToTensor()])", .result = "trian"}});
        QVERIFY(app.find<Notice>("problem")->message().contains("trian"));
        app.pick("Show", "ends with");
        QCOMPARE(app.titles().back(), "ToTensor");
    }

    void showsWhatASeedDrawsAndRerolls() {
        const Driver app({.program = {.code = "RandomCrop(8)", .seed = 7}});
        QLineEdit* seed = app.field("Seed");
        QCOMPARE(seed->text(), "7");
        const QString drawn = app.label("drawn");
        QVERIFY(app.find<QLabel>("drawn")->isVisible());
        QCOMPARE(app.card(1)->badges(Emphasis::Drawn).size(), 1);
        QTest::keyClicks(seed, "x1");
        app.settle();
        QCOMPARE(seed->text(), "71");
        QVERIFY(app.label("drawn") != drawn);
        app.click("Re-roll");
        QVERIFY(seed->text() != "71");
        QCOMPARE(app.window.workspace().program().seed, seed->text().toULongLong());
        seed->selectAll();
        QTest::keyClicks(seed, "7");
        app.settle();
        QCOMPARE(app.label("drawn"), drawn);
    }

    void saysThatAStepPassedItsInputThrough() {
        const Driver app({.program = {"v2.ToDtype(torch.float32, scale=True)"}});
        QVERIFY(app.card(1)->badges(Emphasis::Alert).contains("passed through"));
        QVERIFY(app.label("summary").contains("untouched"));
    }
};

QTEST_MAIN(ProgramTest)
#include "program_test.moc"
