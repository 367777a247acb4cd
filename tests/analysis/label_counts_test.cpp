#include "core/analysis/labels/label_counts.h"

#include <QTest>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace rangelens {
namespace {

using PairCounts = std::map<std::pair<double, double>, Index>;

/// Stretches of every length from 1 to 40, in enough pixels for several cores.
Array stripes(int classes, DType dtype) {
    std::vector<double> ids;
    const Shape shape{1100, 1001};
    for (int stretch = 0; std::ssize(ids) < elementCount(shape); ++stretch)
        ids.insert(ids.end(), 1 + stretch % 40, stretch * 7 % classes);
    ids.resize(elementCount(shape));
    return Array::of(ids, shape, dtype);
}

PairCounts countedOneByOne(const Array& before, const Array& after) {
    const std::vector<double> first = before.toDoubles();
    const std::vector<double> second = after.toDoubles();
    PairCounts counts;
    for (std::size_t i = 0; i < first.size(); ++i)
        ++counts[{first[i], second[i]}];
    return counts;
}

bool agree(const std::vector<LabelPair>& pairs, const PairCounts& expected) {
    return std::ranges::equal(pairs, expected, [](const LabelPair& pair, const auto& entry) {
        return std::pair(pair.before, pair.after) == entry.first && pair.pixels == entry.second;
    });
}

} // namespace

class LabelCountsTest : public QObject {
    Q_OBJECT

private slots:
    void countsEveryPairWhateverTheDtypesAndLayouts() {
        const Array wide = stripes(3001, DType::Int64);
        const Array narrow = stripes(5, DType::UInt8).flipped(1);
        const Array floats = stripes(20, DType::Float32).permuted({1, 0});
        QVERIFY(agree(countPairs(wide, narrow), countedOneByOne(wide, narrow)));
        QVERIFY(agree(countLabels(floats), countedOneByOne(floats, floats)));
        QCOMPARE(countDistinct(wide), 3001);
    }

    void leavesOutNanAndJoinsTheZeros() {
        const std::vector<double> values = {0.0, -0.0, NAN, 2, -INFINITY, 2};
        QVERIFY(agree(countLabels(Array::of(values, {2, 3})), {{{-INFINITY, -INFINITY}, 1}, {{0, 0}, 2}, {{2, 2}, 2}}));
    }

    void countsTheFirstLabelsInFullWhenThereAreTooMany() {
        std::vector<double> values(2 * mostLabels);
        std::iota(values.begin(), values.end(), 0);
        const Array ids =
            Array::of(values, {1, std::ssize(values)}, DType::Int32).broadcastTo({9, std::ssize(values)}).contiguous();
        const std::vector<LabelPair> labels = countLabels(ids);
        QCOMPARE(labels.size(), mostLabels);
        QCOMPARE(labels.back().after, mostLabels - 1.0);
        QVERIFY(std::ranges::all_of(labels, [](const LabelPair& label) { return label.pixels == 9; }));
        QCOMPARE(countDistinct(ids), Index{mostLabels});
    }
};

} // namespace rangelens

QTEST_APPLESS_MAIN(rangelens::LabelCountsTest)
#include "label_counts_test.moc"
