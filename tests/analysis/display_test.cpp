#include "core/analysis/display/display.h"

#include <QTest>

#include <cmath>

using namespace rangelens;

namespace {

using Pixels = std::vector<Rgba>;

Array arrayOf(const std::vector<double>& values, Shape shape, DType dtype = DType::UInt8) {
    return Array::of(values, std::move(shape), dtype);
}

Display displayOf(const Value& value, Mapping mapping = Mapping::Nominal) {
    return {value, statisticsOf(value), mapping};
}

Pixels pixelsOf(const Display& display) {
    Pixels pixels(display.width() * display.height());
    display.render({0, display.height()}, {0, display.width()}, pixels.data());
    return pixels;
}

Rgba grey(std::uint8_t level) {
    return {level, level, level, 255};
}

} // namespace

class DisplayTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheChannelsOnAnyAxis() {
        const Value image = Value::ndarray(arrayOf({1, 2, 3, 4, 5, 6}, {1, 2, 3}));
        Value named = image;
        named.assumeAxes("HWC");
        const Pixels expected{{1, 2, 3, 255}, {4, 5, 6, 255}};
        QVERIFY(pixelsOf(displayOf(named)) == expected);
        QVERIFY(pixelsOf(displayOf(named.permuted({2, 0, 1}).withNewAxis(0))) == expected);
        QCOMPARE(displayOf(named.permuted({1, 0, 2})).height(), 2);
    }

    void stretchesOnRequestAndMarksNan() {
        const Value dark = Value::pil(arrayOf({10, 20}, {1, 2}), Mode::L);
        QVERIFY(pixelsOf(displayOf(dark)) == Pixels({grey(10), grey(20)}));
        QVERIFY(pixelsOf(displayOf(dark, Mapping::Stretch)) == Pixels({grey(0), grey(255)}));
        const Display odd =
            displayOf(Value::pil(arrayOf({-4, 6, NAN, INFINITY}, {2, 2}, DType::Float32), Mode::F), Mapping::Stretch);
        QVERIFY(pixelsOf(odd) == Pixels({grey(0), grey(255), nanColour, infinityColour}));
        QCOMPARE(odd.name(), "grey, stretched over -4..6, NaN in magenta");
    }

    void stretchesSixteenBitsThatUseLittleOfTheirRange() {
        const auto words = [](const std::vector<double>& values) {
            return displayOf(Value::pil(Array::of(values, {1, std::ssize(values)}, DType::UInt16), Mode::I16));
        };
        QVERIFY(pixelsOf(words({0, 819, 4095})) == Pixels({grey(0), grey(51), grey(255)}));
        QCOMPARE(words({0, 4095}).name(), "grey, stretched over 0..4095");
        QCOMPARE(words({0, 40000}).name(), "grey, 0..65535");
        std::vector<double> withHotPixel(2000, 1000);
        withHotPixel[0] = 0;
        withHotPixel[1] = 65535;
        QVERIFY(pixelsOf(words(withHotPixel)).back()[0] > 128);
        const Value signedWords = Value::ndarray(arrayOf({-100, 900}, {1, 2}, DType::Int16));
        QVERIFY(pixelsOf(displayOf(signedWords)) == Pixels({grey(0), grey(255)}));
    }

    void usesThePaletteAndItsTransparency() {
        const ImageInfo info{Palette{{{9, 8, 7, 255}, {1, 2, 3, 255}}}, {0}};
        const Value image = Value::pil(arrayOf({1, 0}, {1, 2}), Mode::P, info);
        QVERIFY(pixelsOf(displayOf(image)) == Pixels({{1, 2, 3, 255}, {9, 8, 7, 0}}));
    }

    void showsADifferenceInAnyChannel() {
        const Value difference = Value::pil(arrayOf({0, 0, 0, 0, 0, 0, 0, 5, 1, 0, 0, 0}, {1, 3, 4}), Mode::RGBA);
        QVERIFY(pixelsOf(displayOf(difference, Mapping::Magnitude)) == Pixels({grey(0), grey(255), grey(51)}));
    }

    void showsAnyRank() {
        QCOMPARE(displayOf(Value::ndarray(arrayOf({7}, {}))).width(), 1);
        QCOMPARE(displayOf(Value::ndarray(arrayOf({1, 2, 3, 4, 5}, {5}))).width(), 5);
        QVERIFY(pixelsOf(displayOf(Value::ndarray(arrayOf({}, {0, 4, 3})))).empty());
    }

    void probesWholeIntegers() {
        const std::vector<std::int64_t> values{0, 9007199254740993};
        const Display display = displayOf(Value::ndarray(Array::ofIntegers(values, {1, 2})));
        QCOMPARE(display.probe(0, 1).at(0).value, "9007199254740993");
        QVERIFY(display.probe(1, 0).empty());
    }
};

QTEST_GUILESS_MAIN(DisplayTest)
#include "display_test.moc"
