#include "tests/ui/driver.h"
#include "ui/inspect/channel_panel.h"
#include "ui/inspect/channel_row.h"
#include "ui/model/latest_job.h"

#include <QMimeData>
#include <QProcess>
#include <QSemaphore>
#include <QSettings>
#include <QTemporaryDir>

using namespace rangelens;
using namespace rangelens::ui;
using Emphasis = StageCard::Emphasis;

/// The figures of the samples are those that Pillow and torchvision give for them.
class WindowTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

private slots:
    void initTestCase() {
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder_.path());
        applyTheme(false);
    }

    void startsWithASampleInAPipeline() {
        const Driver app;
        QCOMPARE(app.titles(), QStringList({"Image.open", "ToTensor", "Normalize"}));
        QCOMPARE(app.card(0)->badges(Emphasis::Same), QStringList({"PIL RGB", "uint8", "960×720  W×H", "0..255"}));
        QCOMPARE(app.card(1)->badges(Emphasis::Changed),
                 QStringList({"tensor", "float32", "3×720×960  C×H×W", "0..1"}));
        QCOMPARE(app.card(2)->badges(Emphasis::Changed), QStringList({"-2.12..2.43"}));
        QCOMPARE(app.find<ChannelRow>()->figures(), QStringList({"-2.118", "-0.4161", "0.9814", "2.249"}));
        QVERIFY(app.window.minimumSizeHint().width() <= 1280 && app.window.minimumSizeHint().height() <= 720);
    }

    void probesThePixelAndKeepsTheZoomAcrossStages() {
        const Driver app;
        const auto probeCentre = [&] {
            QTest::mouseClick(app.picture(), Qt::LeftButton, {}, app.picture()->rect().center() + QPoint(3, 3));
            return app.label("probe").simplified();
        };
        app.click("1:1");
        for (int i = 0; i < 10; ++i)
            QTest::keyClick(app.picture(), Qt::Key_Plus);
        QCOMPARE(probeCentre(), "row 360, column 480 R: -0.182807 G: -0.109944 B: 0.897081");
        app.click("Image.open");
        QCOMPARE(app.label("zoom"), "931%");
        QCOMPARE(probeCentre(), "row 360, column 480 R: 113 G: 110 B: 155");
        QCOMPARE(app.label("mapping"), "Shown as RGB, 0..255");
        QCOMPARE(app.find<ChannelRow>()->figures(), QStringList({"0", "99.38", "57.31", "255"}));
    }

    void picksSamplesWithoutLosingTheUsersCode() {
        const Driver app;
        app.choose("Samples", "Its label mask");
        QVERIFY(app.card(1)->badges(Emphasis::Changed).contains("0..0.0196"));
        QCOMPARE(app.label("mapping"), "Shown as label colours");
        app.retype("PILToTensor()");
        app.choose("Samples", "Its depth map");
        QCOMPARE(app.editor()->toPlainText(), "PILToTensor()");
        QVERIFY(app.card(0)->badges(Emphasis::Same).contains("1800..60000"));
    }

    void addsAStepThatUndoTakesBack() {
        const QString code = "# größe 😀\nCompose([ToTensor()])";
        const Driver app({.program = {code.toStdString()}});
        app.choose("Add step", "ToPILImage");
        QCOMPARE(app.editor()->toPlainText(), "# größe 😀\nCompose([ToTensor(), ToPILImage()])");
        QCOMPARE(app.titles().back(), "ToPILImage");
        QTest::keySequence(app.editor(), QKeySequence::Undo);
        app.settle();
        QCOMPARE(app.editor()->toPlainText(), code);
        QCOMPARE(app.titles().back(), "ToTensor");
    }

    void keepsTheLastGoodResultWhileCodeIsHalfTyped() {
        const Driver app;
        app.retype("ToTensor()");
        app.type(", ToPILImage(");
        QVERIFY(app.find<Notice>("problem")->isVisible());
        QCOMPARE(app.titles(), QStringList({"Image.open", "ToTensor"}));
        QVERIFY(!app.card(0)->isStale() && app.card(1)->isStale() && app.picture()->isStale());
        app.type(")");
        QVERIFY(!app.find<Notice>("problem")->isVisible() && !app.picture()->isStale());
        QCOMPARE(app.titles().back(), "ToPILImage");
    }

    void marksAnExceptionAndShowsTheStagesBeforeIt() {
        const Driver app({.program = {"# größe 😀\r\nCompose([PILToTensor(),\r\n  Normalize([0.5], [0.5])])"}});
        QCOMPARE(app.find<Notice>("problem")->title(), "Line 3: TypeError");
        QCOMPARE(app.titles(), QStringList({"Image.open", "PILToTensor", "Normalize"}));
        QCOMPARE(app.editor()->extraSelections().back().cursor.selectedText(), "Normalize([0.5], [0.5])");
        QVERIFY(!app.picture()->isStale());
    }

    void givesTheRoundTripsVerdictAndLinksItsPictures() {
        const Driver app;
        app.showPage(2);
        QCOMPARE(app.find<Notice>("verdict")->title(), "Lossy");
        QVERIFY(app.centreColour("Difference") != QColor(Qt::black));
        QTest::keyClick(app.picture("After"), Qt::Key_Plus);
        const double zoom = app.picture("After")->zoom();
        QCOMPARE(app.picture("Before")->zoom(), zoom);
        app.retype("ToTensor()");
        QCOMPARE(app.find<Notice>("verdict")->title(), "Lossless");
        QCOMPARE(app.centreColour("Difference"), QColor(Qt::black));
        app.type("(");
        QVERIFY(app.picture("After")->isStale());
    }

    void opensFromTheDialog() {
        const Driver app;
        app.openWith("Open…", testFile("mode_rgb.png"));
        QCOMPARE(app.label("fileName"), "mode_rgb.png");
    }

    void opensADroppedFile() {
        Driver app;
        const QString path = folder_.filePath("<b>größe.JPG");
        QVERIFY(QFile::copy(testFile("mode_i16.png").c_str(), path));
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter({20, 20}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({20, 20}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(app.editor()->viewport(), &enter);
        QCoreApplication::sendEvent(app.editor()->viewport(), &drop);
        app.settle();
        QCOMPARE(app.label("fileName"), "<b>größe.JPG");
        QCOMPARE(app.find<QLabel>("fileName")->textFormat(), Qt::PlainText);
        QVERIFY(app.card(0)->badges(Emphasis::Same).contains("PIL I;16"));
    }

    void opensAPastedPictureEvenFromTheEditor() {
        const Driver app;
        QImage image(60, 40, QImage::Format_RGB888);
        image.fill(QColor(10, 200, 30));
        QGuiApplication::clipboard()->setImage(image);
        QTest::keySequence(app.editor(), QKeySequence::Paste);
        app.settle();
        QCOMPARE(app.label("fileName"), "Pasted image");
        QCOMPARE(app.centreColour(), QColor(10, 200, 30));
    }

    void explainsAnUnreadableFileAndKeepsTheCode() {
        const Driver app({.files = {testFile("png_cut_in_header.png")}, .program = {"PILToTensor()"}});
        QVERIFY(app.find<Notice>("fileNotice")->message().contains("png_cut_in_header.png"));
        app.choose("Samples", "Mountain");
        QVERIFY(!app.find<Notice>("fileNotice")->isVisible());

        auto* data = new QMimeData;
        data->setUrls({QUrl::fromLocalFile(folder_.filePath("missing.png"))});
        QGuiApplication::clipboard()->setMimeData(data);
        app.command({"File", "Open from the clipboard"});
        QVERIFY(app.find<Notice>("fileNotice")->message().contains("missing.png"));
        QCOMPARE(app.label("fileName"), "lake.jpg");
        QCOMPARE(app.editor()->toPlainText(), "PILToTensor()");
    }

    void showsArraysOfAnyShape() {
        for (const char* name : {"extremes.npy", "npy_batch.npy", "float32_5ch.npy", "bool.npy", "uint64.npy"}) {
            const Driver app({.files = {testFile(name)}});
            QVERIFY2(app.picture()->display()->width() > 0, name);
            QVERIFY2(app.centreColour() != currentTheme().canvas, name);
            app.showPage(2);
            QVERIFY2(app.find<Notice>("verdict")->title() != "Checking…", name);
        }
    }

    void switchesTheme() {
        const Driver app;
        const auto lightness = [&] { return app.editor()->grab().toImage().pixelColor(100, 250).lightness(); };
        app.command({"View", "Switch between light"});
        QVERIFY(lightness() < 60);
        app.command({"View", "Switch between light"});
        QVERIFY(lightness() > 200);
    }

    void savesAScreenshotButOpensNoWindowWithoutADisplay() {
        QProcess process;
        process.setEnvironment({"HOME=" + folder_.path(), "XDG_RUNTIME_DIR=" + folder_.path()});
        process.start(RANGELENS_BINARY, {"--screenshot", folder_.filePath("window.png")});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 0);
        QCOMPARE(QImage(folder_.filePath("window.png")).size(), QSize(1280, 720));
        process.start(RANGELENS_BINARY, QStringList());
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 2);
        QVERIFY(process.readAllStandardError().contains("no display"));
    }

    void deliversOnlyTheNewestJob() {
        LatestJob job(nullptr);
        const auto gate = std::make_shared<QSemaphore>();
        QList<int> delivered;
        for (int request = 0; request < 3; ++request) {
            job.submit(
                [gate, request](const std::stop_token& /*stop*/) {
                    gate->acquire();
                    return request;
                },
                [&](int result) { delivered << result; });
        }
        gate->release(3);
        QTRY_VERIFY(!job.isBusy());
        QCOMPARE(delivered, QList<int>{2});
        QCOMPARE(gate->available(), 1);
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
