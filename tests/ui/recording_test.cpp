#include "tests/support/files.h"
#include "tests/ui/driver.h"
#include "tests/ui/sender.h"
#include "ui/findings/finding_card.h"
#include "ui/shell/open_files.h"
#include "ui/widgets/notice.h"

using namespace rangelens;
using namespace rangelens::ui;
namespace fs = std::filesystem;

/// Recordings, opened as files and sent as the Python helper sends them.
class RecordingTest : public QObject {
    Q_OBJECT

    fs::path recording_ = testData("../../recording/version1.npz");

private slots:
    void initTestCase() { applyTheme(false); }

    void showsTheStepsAndKeepsTheUsersCode() {
        const Driver app(
            {.files = {recording_, testData("../../../resources/samples/lake.jpg")}, .program = {"Resize(8)"}});
        QCOMPARE(app.titles().join(' '), "image mask RandomCrop RandomCrop ToTensors ToTensors");
        QVERIFY(app.field<CodeEditor>("Recorded steps")->toPlainText().endsWith("ToTensors()  # train.py:8\n"));
        QCOMPARE(app.field<CodeEditor>("Recorded steps")->signAt(3), Tone::Error);
        QCOMPARE(app.find<FindingCard>()->finding().id, "labels-scaled");
        QVERIFY(!app.hasField("Pipeline code"));
        QVERIFY(!app.find<QLabel>("roleGuess")->isVisible());

        app.command({"File", "Next open file"});
        QCOMPARE(app.field<CodeEditor>("Pipeline code")->code(), "Resize(8)");
        QCOMPARE(app.titles().back(), "Resize");
    }

    void anAuditDoesNotRunTheHiddenCode() {
        const ScratchFolder folder;
        fs::copy(testFile("paste_photo.png"), folder.path() / "photo.png");
        const Driver app({.files = {recording_}, .program = {"ToTensor(), ToTensor()"}});
        app.showPage(3);
        QVERIFY(app.label("auditScope").startsWith("A recording cannot run"));
        app.field("Images")->setText(QString::fromStdString(folder.path().string()));
        app.click("Run audit");
        QVERIFY(!app.find<ToneLine>("auditSummary")->text().contains("error"));
    }

    void keepsOneEntryForALoop() {
        const ScratchFolder folder;
        const fs::path socketPath = folder.path() / "rangelens/window";
        {
            const Driver app({.socketPath = socketPath});
            QCOMPARE(fs::status(socketPath.parent_path()).permissions(), fs::perms::owner_all);
            for (int i = 0; i < 30; ++i) {
                QVERIFY(sendRecording(socketPath, recording_, "train.py:42"));
                QTest::qWait(i % 5);
            }
            QVERIFY(sendRecording(socketPath, recording_, "valid.py:7"));
            QTRY_COMPARE(app.window.windowTitle(), "valid.py:7");
            app.settle();
            QCOMPARE(app.find<OpenFiles>()->entries().size(), 2U);
        }
        QVERIFY(fs::is_empty(socketPath.parent_path()));
    }

    void goesOnAfterWhatIsNoRecording() {
        const ScratchFolder folder;
        const fs::path socketPath = folder.path() / "rangelens/window";
        const Driver app({.socketPath = socketPath});
        QVERIFY(sendRecording(socketPath, folder.write("cut.npz", "PK\3\4"), "a.py:1"));
        QTRY_VERIFY(app.find<Notice>("fileNotice")->message().contains("a.py:1"));
        QVERIFY(sendRecording(socketPath, recording_, "b.py:2"));
        QTRY_COMPARE(app.window.windowTitle(), "b.py:2");
    }

    void doesNotListenWhereOthersCouldReachIt() {
        const ScratchFolder folder;
        fs::permissions(folder.path(), fs::perms::others_exec, fs::perm_options::add);
        const Driver app({.socketPath = folder.path() / "window"});
        QVERIFY(fs::is_empty(folder.path()));
    }

    void saysHowToTraceUnsupportedCode() {
        const Driver app({.program = {"import albumentations as A\nA.Compose([A.Blur()])"}});
        QVERIFY(
            app.find<Notice>("problem")->message().endsWith("import rangelens\n    rangelens.trace(transform, image)"));
    }
};

QTEST_MAIN(RecordingTest)
#include "recording_test.moc"
