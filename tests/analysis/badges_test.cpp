#include "core/analysis/display/badges.h"

#include <QTest>

#include <cmath>

using namespace rangelens;

namespace {

Badges measuredBadges(const Value& value) {
    return badgesOf(value, statisticsOf(value));
}

} // namespace

class BadgesTest : public QObject {
    Q_OBJECT

private slots:
    void pilImagesGiveWidthFirst() {
        const Badges badges = measuredBadges(Value::pil(Array::filled(7, {375, 500, 3}, DType::UInt8), Mode::RGB));
        QCOMPARE(badges.kind, "PIL RGB");
        QCOMPARE(badges.shape, "500×375");
        QCOMPARE(badges.axes, "W×H");
        QCOMPARE(badges.range, "7..7");
        QVERIFY(badges.alerts == std::vector<std::string>{"constant"});
    }

    void tensorsGiveTheirOwnOrder() {
        const Badges badges = measuredBadges(Value::tensor(Array::filled(NAN, {3, 375, 500}, DType::Float32)));
        QCOMPARE(badges.shape, "3×375×500");
        QCOMPARE(badges.axes, "C×H×W");
        QCOMPARE(badges.range, "");
        QVERIFY(badges.alerts == std::vector<std::string>{"NaN"});
    }

    void numbersAreShort() {
        QCOMPARE(formatNumber(65535), "65535");
        QCOMPARE(formatNumber(15 / 255.0), "0.0588");
        QCOMPARE(formatNumber(1234.4), "1234");
        QCOMPARE(formatNumber(999.7), "1000");
        QCOMPARE(formatNumber(-0.0), "0");
        QCOMPARE(formatNumber(3.4028e38), "3.4e+38");
        QCOMPARE(formatNumber(-INFINITY), "-Inf");
        QCOMPARE(formatCount(12000000), "12,000,000");
        QCOMPARE(formatCount(-123), "-123");
    }

    void roundingHidesNothing() {
        QCOMPARE(formatRange({0, 1.001}), "0..1.001");
        QCOMPARE(formatRange({0.50001, 0.50002}), "0.50001..0.50002");
        QCOMPARE(formatShare(0, 9), "0%");
        QCOMPARE(formatShare(1, 100000), "<0.1%");
        QCOMPARE(formatShare(4, 1000), "0.4%");
        QCOMPARE(formatShare(31, 100), "31%");
        QCOMPARE(formatShare(997, 1000), "99.7%");
        QCOMPARE(formatShare(99999, 100000), ">99.9%");
    }
};

QTEST_APPLESS_MAIN(BadgesTest)
#include "badges_test.moc"
