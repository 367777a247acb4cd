#include "tests/ui/driver.h"
#include "ui/inspect/channel_panel.h"
#include "ui/inspect/histogram_view.h"
#include "ui/inspect/range_chart.h"

using namespace rangelens;
using namespace rangelens::ui;

namespace {

HistogramView* red(const Driver& app) {
    return app.field<HistogramView>("Histogram of channel R");
}

QPoint pointAt(const HistogramView* view, double value) {
    return {qRound(view->xOf(value)), view->height() / 2};
}

void drag(HistogramView* view, double from, double to) {
    QTest::mousePress(view, Qt::LeftButton, {}, pointAt(view, from));
    QTest::mouseMove(view, pointAt(view, to));
    QTest::mouseRelease(view, Qt::LeftButton, {}, pointAt(view, to));
}

} // namespace

class HistogramsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyTheme(false); }

    void shadesTheExpectedRangeOverTheStageBefore() {
        const Driver app({.program = {"Compose([ToTensor(), Normalize(0.5, 0.5)])"}});
        QVERIFY(red(app)->content().expected == Interval({-1, 1}));
        QVERIFY(red(app)->content().ghosts.at(0).range == Interval({0, 1}));
        app.click("ToTensor");
        QVERIFY(red(app)->content().ghosts.empty());
        QVERIFY(app.label("histogramLegend").contains("off scale"));
    }

    void overlaysChannelsAndTakesLogarithms() {
        const Driver app;
        app.click("Overlaid");
        QVERIFY(!app.hasField<HistogramView>("Histogram of channel R"));
        auto* all = app.field<HistogramView>("Histogram of all channels");
        QCOMPARE(all->content().channels.size(), 3U);
        const QImage linear = all->grab().toImage();
        app.click("Log");
        QVERIFY(all->grab().toImage() != linear);
    }

    void zoomsAllChannelsAboutThePointer() {
        const Driver app;
        const Interval whole = red(app)->extent();
        const QPoint at = pointAt(red(app), 1);
        QWheelEvent wheel(at, at, {}, {0, 480}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(red(app), &wheel);
        QVERIFY(red(app)->extent().low > whole.low + 1);
        QVERIFY(std::abs(red(app)->xOf(1) - at.x()) < 2);
        QVERIFY(app.field<HistogramView>("Histogram of channel B")->extent() == red(app)->extent());
        app.click("Reset zoom");
        QVERIFY(red(app)->extent() == whole);
    }

    void readsOutTheBinUnderThePointer() {
        const Driver app({.program = {"x = np.array(Image.open(path))[:10, :20] * 0 + 7"}});
        QTest::mouseMove(app.window.windowHandle(), red(app)->mapTo(&app.window, pointAt(red(app), 7)));
        QTRY_COMPARE(red(app)->readOut(), "near 7: 200 px");
    }

    void marksARangeUntilTheStageChanges() {
        const Driver app;
        std::optional<Interval> range;
        int channel = -2;
        connect(app.find<ChannelPanel>(), &ChannelPanel::rangeBrushed, this, [&](auto newRange, int newChannel) {
            range = newRange;
            channel = newChannel;
        });
        drag(app.field<HistogramView>("Histogram of channel G"), 1, -1);
        QCOMPARE(channel, 1);
        QVERIFY(std::abs(range.value_or(Interval{}).low + 1) < 0.02);
        QVERIFY(std::abs(range.value_or(Interval{}).high - 1) < 0.02);
        app.click("ToTensor");
        QVERIFY(!range);
        app.click("Overlaid");
        auto* all = app.field<HistogramView>("Histogram of all channels");
        drag(all, 0.2, 0.4);
        QVERIFY(range && channel == -1);
        QTest::mouseClick(all, Qt::LeftButton);
        QVERIFY(!range);
    }

    void chartsWideAndNarrowRangesTogether() {
        const Driver app({.program = {"x = ToTensor()(Image.open(path))\nx = x / 255\nx = x * 16711425\nx = x - 9"}});
        app.click("Stages");
        auto* chart = app.find<RangeChart>();
        QVERIFY(chart->barRect(2).width() > 15);
        QVERIFY(chart->barRect(2).right() < chart->barRect(1).right());
        QVERIFY(chart->barRect(0).right() < chart->barRect(3).right());
        QTest::mouseClick(chart, Qt::LeftButton, {}, chart->rowRect(1).center());
        QCOMPARE(app.label("stageTitle"), "ToTensor");
        QTest::keyClick(chart, Qt::Key_Up);
        QCOMPARE(app.label("stageTitle"), "Image.open");
    }
};

QTEST_MAIN(HistogramsTest)
#include "histograms_test.moc"
