#include "core/analysis/statistics.h"
#include "core/array/arithmetic.h"
#include "core/io/files.h"
#include "core/io/input_file.h"

#include <QTest>
#include <nlohmann/json.hpp>

#include <cmath>
#include <numeric>

using namespace rangelens;

namespace {

const std::filesystem::path folder = RANGELENS_TEST_DATA "/analysis";

nlohmann::json numpyFigures() {
    return nlohmann::json::parse(readText(folder / "statistics.json"));
}

/// Each of `levels` values `repeats` times: `first`, `first + step` and so on.
Array evenLevels(int levels, double first, double step, DType dtype, int repeats = 1) {
    std::vector<double> values(static_cast<std::size_t>(levels) * repeats);
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = first + step * static_cast<double>(i / repeats); // NOLINT(bugprone-integer-division)
    return cast(Array::of(values, {levels, repeats}), dtype);
}

ChannelStatistics onlyChannel(const Array& array) {
    Value value = Value::ndarray(array);
    value.assumeAxes(std::string("HW").substr(0, array.ndim()));
    return statisticsOf(value).channels.at(0);
}

} // namespace

class StatisticsTest : public QObject {
    Q_OBJECT

private slots:
    void areTakenOverOnlyWhereEachChannelKeepsItsValues() {
        const Value image = Value::ndarray(evenLevels(27, 0, 1, DType::Float32).reshaped({3, 3, 3}));
        const auto topOf = [&](const Value& value) {
            return statisticsAfter(image, statisticsOf(image), value).channels.at(0).range->high;
        };
        Value misread = image;
        misread.assumeAxes("CHW");
        QCOMPARE(topOf(image.permuted({2, 0, 1}).withNewAxis(0)), 24);
        QCOMPARE(topOf(image.flipped(2)), 26);
        QCOMPARE(topOf(image.sliced(0, {0, 1})), 6);
        QCOMPARE(topOf(misread), 8);
    }

    void equalNumPys_data() {
        QTest::addColumn<QString>("name");
        const nlohmann::json figures = numpyFigures();
        for (const auto& entry : figures.items())
            QTest::newRow(entry.key().c_str()) << QString::fromStdString(entry.key());
    }

    void equalNumPys() {
        QFETCH(QString, name);
        const nlohmann::json expected = numpyFigures()[name.toStdString()];
        Value value = InputFile(folder / name.toStdString()).value();
        value.assumeAxes("HWC");
        const Statistics statistics = statisticsOf(value);
        QCOMPARE(statistics.channels.size(), expected.size());
        for (std::size_t c = 0; c < expected.size(); ++c) {
            const ChannelStatistics& got = statistics.channels[c];
            const nlohmann::json& want = expected[c];
            const std::vector<Index>& counts = got.histogram.counts;
            QCOMPARE(got.nan, want["nan"].get<Index>());
            QCOMPARE(got.infinite, want["inf"].get<Index>());
            QCOMPARE(got.finite, want["finite"].get<Index>());
            QCOMPARE(std::accumulate(counts.begin(), counts.end(), Index{0}), got.finite);
            if (want["min"].is_null()) {
                QVERIFY(!got.range && !got.mean && !got.deviation);
                continue;
            }
            QVERIFY(got.range == (Interval{want["min"], want["max"]}));
            QVERIFY(got.histogram.low <= got.range->low && got.range->high <= got.histogram.high);
            const double mean = want["mean"];
            const double deviation = want["std"];
            QVERIFY(std::abs(got.mean.value() - mean) <= 1e-15 * std::abs(mean) + 1e-12 * deviation);
            QVERIFY(std::abs(got.deviation.value() - deviation) <= 1e-9 * deviation);
            if (want.contains("counts"))
                QVERIFY(want["counts"] == counts);
        }
    }

    void evenLevelsFillTheBinsEvenly_data() {
        QTest::addColumn<int>("levels");
        QTest::addColumn<double>("first");
        QTest::addColumn<double>("step");
        QTest::addColumn<int>("dtype");
        QTest::addColumn<int>("bins");
        QTest::newRow("class ids") << 21 << 0.0 << 1.0 << static_cast<int>(DType::Int64) << 21;
        QTest::newRow("bytes") << 256 << 0.0 << 1.0 << static_cast<int>(DType::UInt8) << 256;
        QTest::newRow("dim picture in 0..1")
            << 181 << 7 / 255.0 << 1 / 255.0 << static_cast<int>(DType::Float32) << 181;
        QTest::newRow("normalised") << 231 << -2.1179 << 1 / 255.0 / 0.229 << static_cast<int>(DType::Float32) << 231;
        QTest::newRow("float16") << 240 << 0.0 << 1 / 255.0 << static_cast<int>(DType::Float16) << 240;
        QTest::newRow("8 bits in 16") << 200 << 0.0 << 257.0 << static_cast<int>(DType::UInt16) << 200;
        QTest::newRow("a few more than the bins") << 300 << -100.0 << 1.0 << static_cast<int>(DType::Int16) << 150;
    }

    void evenLevelsFillTheBinsEvenly() {
        QFETCH(int, levels);
        QFETCH(double, first);
        QFETCH(double, step);
        QFETCH(int, dtype);
        QFETCH(int, bins);
        const Histogram histogram = onlyChannel(evenLevels(levels, first, step, DType(dtype), 5)).histogram;
        QVERIFY(histogram.counts == std::vector<Index>(bins, 5 * levels / bins));
    }

    void binsAreCentredOnWholeNumbers() {
        const Histogram histogram = onlyChannel(evenLevels(3, 2, 2, DType::Float32, 5)).histogram;
        QCOMPARE(histogram.low, 1.5);
        QCOMPARE(histogram.high, 6.5);
        QVERIFY(histogram.counts == (std::vector<Index>{5, 0, 5, 0, 5}));
    }

    void manyPartsAddUp() {
        // The whole numbers below n have the mean (n - 1) / 2 and the variance (n² - 1) / 12.
        const ChannelStatistics figures = onlyChannel(evenLevels(1001, 1e6, 1, DType::Float32, 2003));
        QCOMPARE(figures.finite, 1001 * 2003);
        QCOMPARE(figures.mean.value(), 1e6 + 500);
        QCOMPARE(figures.deviation.value(), std::sqrt((1001.0 * 1001 - 1) / 12));
    }

    void emptyAndScalarArraysHaveFigures() {
        const ChannelStatistics empty = onlyChannel(Array::filled(0, {0, 5}, DType::Float32));
        QVERIFY(!empty.range && !empty.mean && empty.histogram.counts.empty());
        const ChannelStatistics scalar = onlyChannel(Array::filled(2.5, {}, DType::Float64));
        QCOMPARE(scalar.mean.value(), 2.5);
        QCOMPARE(scalar.deviation.value(), 0.0);
        QVERIFY(scalar.histogram.counts == std::vector<Index>{1});
    }
};

QTEST_APPLESS_MAIN(StatisticsTest)
#include "statistics_test.moc"
