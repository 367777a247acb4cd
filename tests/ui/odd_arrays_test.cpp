#include "core/io/arrays/npy_writer.h"
#include "tests/support/files.h"
#include "tests/ui/driver.h"
#include "ui/inspect/channel_row.h"
#include "ui/inspect/histogram_view.h"
#include "ui/widgets/plot.h"

#include <cmath>

using namespace rangelens;
using namespace rangelens::ui;

/// Arrays with no values, one value, or none that is a number.
class OddArraysTest : public QObject {
    Q_OBJECT

    std::optional<ScratchFolder> folder_;

    WindowOptions filledWith(double value, const Shape& shape, DType dtype) {
        const std::filesystem::path path = folder_.emplace().path() / "odd.npy";
        writeNpy(path, Array::filled(value, shape, dtype));
        return {.files = {path}, .program = {"ToTensor()"}, .role = Role::Image};
    }

    static QString figures(const Driver& app) { return app.find<ChannelRow>()->figures().join(' '); }

    static bool shows(const Driver& app, const QString& text) {
        return std::ranges::any_of(app.window.findChildren<QLabel*>(),
                                   [&](const QLabel* label) { return label->isVisible() && label->text() == text; });
    }

    QString auditOf(const Driver& app) const {
        app.showPage(3);
        app.field("Images")->setText(folder_->path().c_str());
        app.click("Run audit");
        return app.find<ToneLine>("auditSummary")->text();
    }

private slots:
    void initTestCase() { applyTheme(false); }

    void empty() {
        const Driver app(filledWith(0, {0, 4, 3}, DType::UInt8));
        QCOMPARE(figures(app), "– – – –");
        QCOMPARE(app.label("mapping") + app.label("zoom") + app.label("histogramLegend"), "");
        app.showPage(1);
        QCOMPARE(app.find<ToneLine>("comparison")->text(), "Neither stage has any values.");
        QVERIFY(shows(app, "tensor · float32 · 3×0×4 · empty"));
        app.showPage(2);
        QVERIFY(!app.find<Plot>()->isVisible());
        QCOMPARE(auditOf(app), "1 image: no findings.");
    }

    void onePixel() {
        const Driver app(filledWith(51, {1, 1}, DType::UInt8));
        QCOMPARE(figures(app), "0.2 0.2 0 0.2");
        QVERIFY(shows(app, "1 pixel"));
        app.showPage(2);
        QCOMPARE(app.find<Notice>("verdict")->title(), "Lossless");
        auditOf(app);
        QVERIFY(shows(app, "L   mean 0.2   std 0"));
    }

    void allNan() {
        const Driver app(filledWith(std::nan(""), {600, 800}, DType::Float32));
        QCOMPARE(figures(app), "– – – –");
        QVERIFY(shows(app, "Left out: 480,000 NaN, 0 infinite"));
        QCOMPARE(app.centreColour(), QColor(Qt::magenta));
        app.showPage(1);
        QVERIFY(shows(app, "tensor · float32 · 1×600×800 · NaN"));
        app.showPage(2);
        QCOMPARE(app.find<Notice>("verdict")->title(), "Lossy");
        QVERIFY(!app.find<Plot>()->isVisible());
        QCOMPARE(auditOf(app), "1 image: 1 warning.");
    }

    void constant() {
        const Driver app(filledWith(0.25, {600, 800}, DType::Float32));
        QCOMPARE(figures(app), "0.25 0.25 0 0.25");
        QCOMPARE(app.card(1)->badges(StageCard::Emphasis::Alert), QStringList{"constant"});
        QVERIFY(std::abs(app.centreColour().red() - 64) <= 1);

        // One value is a narrow bar, whatever the width of its bin.
        const QImage chart = app.find<ChannelRow>()->histogram()->grab().toImage();
        int marked = 0;
        for (int x = 0; x < chart.width(); ++x)
            marked += qGray(chart.pixel(x, chart.height() / 2)) < 210 ? 1 : 0;
        QVERIFY2(marked > 0 && marked < 12, QByteArray::number(marked));
        app.showPage(1);
        QCOMPARE(app.find<ToneLine>("comparison")->text(), "All 480,000 values are equal.");
    }
};

QTEST_MAIN(OddArraysTest)
#include "odd_arrays_test.moc"
