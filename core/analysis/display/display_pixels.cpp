#include "core/analysis/axes.h"
#include "core/analysis/display/display.h"
#include "core/analysis/number_text.h"
#include "core/array/parallel.h"
#include "core/array/pointwise.h"

#include <algorithm>

// The half of Display that reads pixels. The other half chooses how.
namespace rangelens {

Array planeOf(const Value& value) {
    if (value.array.size() == 0)
        return Array::filled(0, {0, 0, 1}, value.dtype());
    Array array = value.array;
    std::string axes = pictureAxesOf(value);
    for (int axis = array.ndim() - 1; axis >= 0; --axis) {
        if (axes[axis] == 'N') {
            array = array.selected(axis, 0);
            axes.erase(axis, 1);
        }
    }
    for (const char letter : {'H', 'W', 'C'}) {
        if (!axes.contains(letter)) {
            const int place = letter == 'H' ? 0 : array.ndim();
            array = array.withNewAxis(place);
            axes.insert(place, 1, letter);
        }
    }
    const auto place = [&](char letter) { return static_cast<int>(axes.find(letter)); };
    return array.permuted({std::min(place('H'), place('W')), std::max(place('H'), place('W')), place('C')});
}

void Display::paintBands(Range rows, Range columns, Rgba* pixels) const {
    const Array visible = plane_.sliced(0, rows).sliced(1, columns);
    // On 8- and 16-bit sources this fills a table, and touches no pixel.
    const auto shadesOf = [&](const Band& band) {
        return mapEach<double>(visible.selected(2, band.channel), [black = band.black, gain = band.gain](double value) {
            return shadeOf(value, black, gain);
        });
    };
    std::vector<Array> shades(bands_.size());
    std::ranges::transform(bands_, shades.begin(), shadesOf);
    if (alpha_)
        shades.push_back(shadesOf(*alpha_));
    // Strips of this many pixels stay in the cache.
    const Index stripRows = std::max<Index>(1, 32768 / columns.count);
    parallelFor((rows.count + stripRows - 1) / stripRows, 1, [&](Index begin, Index end) {
        for (Index top = begin * stripRows; top < std::min(end * stripRows, rows.count); top += stripRows) {
            const Range strip{top, std::min(stripRows, rows.count - top)};
            std::vector<Array> parts(shades.size());
            std::vector<const Shade*> starts(shades.size());
            for (std::size_t i = 0; i < shades.size(); ++i) {
                parts[i] = shades[i].sliced(0, strip).contiguous();
                starts[i] = parts[i].data<Shade>();
            }
            mixShades(mixing_, std::span(starts).first(bands_.size()), alpha_ ? starts.back() : nullptr,
                      {pixels + top * columns.count, static_cast<std::size_t>(strip.count * columns.count)});
        }
    });
}

void Display::render(Range rows, Range columns, Rgba* pixels) const {
    if (rows.count == 0 || columns.count == 0)
        return;
    if (painter_)
        painter_(rows, columns, pixels);
    else
        paintBands(rows, columns, pixels);
    for (const Layer& layer : layers_)
        layer.paint(rows, columns, pixels);
}

std::vector<Reading> Display::readingsAt(Index row, Index column, int digits) const {
    const Array pixel = plane_.selected(0, row).selected(0, column).contiguous();
    const std::vector<double> values = pixel.toDoubles();
    std::vector<Reading> readings;
    for (std::size_t i = 0; i < values.size(); ++i) {
        std::string text;
        switch (pixel.dtype()) {
        case DType::Bool: text = values[i] != 0 ? "True" : "False"; break;
        case DType::Int64: text = std::to_string(pixel.data<std::int64_t>()[i]); break;
        case DType::UInt64: text = std::to_string(pixel.data<std::uint64_t>()[i]); break;
        default: text = formatNumber(values[i], digits);
        }
        readings.push_back({channels_[i], std::move(text)});
    }
    return readings;
}

std::vector<Reading> Display::probe(Index row, Index column) const {
    if (row < 0 || row >= height() || column < 0 || column >= width())
        return {};
    std::vector<Reading> readings = readingsAt(row, column, 6);
    for (const Layer& layer : layers_)
        for (Reading& reading : layer.probe ? layer.probe(row, column) : std::vector<Reading>())
            readings.push_back(std::move(reading));
    return readings;
}

std::vector<Reading> Display::numbersAt(Index row, Index column) const {
    std::vector<Reading> readings = readingsAt(row, column, 4);
    if (alone_)
        return {readings[*alone_]};
    readings.resize(std::min<std::size_t>(readings.size(), mostShownChannels));
    return readings;
}

} // namespace rangelens
