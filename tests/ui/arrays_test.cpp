#include "tests/ui/driver.h"
#include "ui/inspect/channel_overview.h"
#include "ui/inspect/channel_panel.h"
#include "ui/inspect/channel_row.h"

#include <QSlider>
#include <QSpinBox>
#include <QTemporaryDir>

using namespace rangelens;
using namespace rangelens::ui;
using Emphasis = StageCard::Emphasis;

/// Containers, batches, many channels and the order of axes.
class ArraysTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    std::filesystem::path container_ = folder_.filePath("arrays.safetensors").toStdString();

    static QString readingAtCentre(const Driver& app) {
        QTest::mouseClick(app.picture(), Qt::LeftButton);
        return app.label("probe").simplified().section(' ', 4);
    }

private slots:
    /// In `batch` each value is ten times its image's position, and in `bands` it is its channel's number.
    void initTestCase() {
        applyTheme(false);
        const QByteArray header = R"({"batch":{"dtype":"U8","shape":[6,3,8,8],"data_offsets":[0,1152]},)"
                                  R"("bands":{"dtype":"U8","shape":[200,8,8],"data_offsets":[1152,13952]}})";
        QByteArray bytes = QByteArray(1, static_cast<char>(header.size())) + QByteArray(7, 0) + header;
        for (int image = 0; image < 6; ++image)
            bytes += QByteArray(192, static_cast<char>(10 * image));
        for (int channel = 0; channel < 200; ++channel)
            bytes += QByteArray(64, static_cast<char>(channel));
        QFile file(container_);
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size());
    }

    void slidesThroughABatchAndStaysThereAcrossStages() {
        const Driver app({.files = {container_}, .program = {"Lambda(lambda x: x * 2)"}});
        QTest::keyClick(app.field<QSlider>("Axis 0"), Qt::Key_End);
        QCOMPARE(readingAtCentre(app), "R: 100 G: 100 B: 100");
        QTest::mouseClick(app.card(0), Qt::LeftButton);
        QCOMPARE(readingAtCentre(app), "R: 50 G: 50 B: 50");
        QVERIFY(!app.hasField<QSlider>("Channel"));
    }

    void picksAnArrayItsAxesAndAChannel() {
        const Driver app({.files = {container_}, .program = {"# only open it"}});
        QCOMPARE(app.field<QComboBox>("Axes")->currentText(), "6×3×8×8 as N×C×H×W (guess)");
        app.pick("Array", "bands");
        app.pick("Axes", "C×H×W");
        auto* number = app.field<QSpinBox>("Channel");
        number->selectAll();
        QTest::keyClicks(number, "150");
        QCOMPARE(readingAtCentre(app), "150: 150");
        QCOMPARE(app.window.findChildren<ChannelRow*>().at(1)->figures(), QStringList({"150", "150", "0", "150"}));
        auto* overview = app.find<ChannelOverview>();
        QTest::mouseClick(overview, Qt::LeftButton, {}, {overview->width() - 2, 20});
        QCOMPARE(readingAtCentre(app), "199: 199");

        app.pick("Array", "batch");
        QVERIFY(app.field<QComboBox>("Axes")->currentText().endsWith("(guess)"));
        app.choose("Samples", "Mountain");
        QVERIFY(!app.hasField<QComboBox>("Array") && !app.hasField<QComboBox>("Axes"));
        QVERIFY(!app.hasField<QSlider>("Axis 0"));
    }

    void startsWithTheChoicesOfTheCommandLine() {
        const Driver app({.files = {container_}, .program = {"#"}, .inputs = {.entry = "['bands']", .axes = "NHW"}});
        QCOMPARE(app.field<QComboBox>("Array")->currentText(), "['bands']");
        QVERIFY(app.card(0)->badges(Emphasis::Same).contains("200×8×8  N×H×W"));
        QCOMPARE(app.field<QSlider>("Axis 0")->maximum(), 199);
    }

    void explainsAxesThatDoNotFit() {
        const Driver app({.files = {container_}, .inputs = {.axes = "CHW"}});
        QVERIFY(app.find<Notice>("fileNotice")->message().contains("names 3 axes, but the array has 4"));
    }
};

QTEST_MAIN(ArraysTest)
#include "arrays_test.moc"
