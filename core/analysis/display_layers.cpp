#include "core/analysis/display_layers.h"

#include "core/analysis/axes.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

constexpr Rgba highlightColour{255, 214, 0, 255};

Rgba mixed(Rgba under, Rgba over, int percent) {
    for (std::size_t i = 0; i < under.size(); ++i)
        under[i] = static_cast<std::uint8_t>((under[i] * (100 - percent) + over[i] * percent) / 100);
    return under;
}

/// Along one axis: the part of another picture to render, and the place in it of each pixel of this one.
struct Resampling {
    Resampling(Range wanted, double scale, double offset, Index length) {
        for (Index i = 0; i < wanted.count; ++i) {
            const double centre = static_cast<double>(wanted.start + i * wanted.step) + 0.5;
            places.push_back(std::clamp<Index>(static_cast<Index>(centre * scale + offset), 0, length - 1));
        }
        const auto [first, last] = std::minmax(places.front(), places.back());
        const Index step = std::max<Index>(1, (last - first) / std::max<Index>(1, wanted.count - 1));
        rendered = {first, (last - first) / step + 1, step};
        for (Index& place : places)
            place = (place - rendered.start) / step;
    }

    Range rendered;
    std::vector<Index> places;
};

std::vector<Rgba> renderThrough(const Display& other, const PixelMap& map, Range rows, Range columns) {
    const Resampling down(rows, map.yy, map.y0, other.height());
    const Resampling across(columns, map.xx, map.x0, other.width());
    std::vector<Rgba> source(down.rendered.count * across.rendered.count);
    other.render(down.rendered, across.rendered, source.data());
    std::vector<Rgba> pixels;
    pixels.reserve(rows.count * columns.count);
    for (const Index row : down.places)
        for (const Index column : across.places)
            pixels.push_back(source[row * across.rendered.count + column]);
    return pixels;
}

bool isOnOutline(const std::vector<Rgba>& labels, Index at, Index width) {
    const auto differs = [&](Index other) { return labels[other] != labels[at]; };
    return (at % width > 0 && differs(at - 1)) || (at % width + 1 < width && differs(at + 1)) ||
           (at >= width && differs(at - width)) || (at + width < std::ssize(labels) && differs(at + width));
}

void drawLabels(const std::vector<Rgba>& labels, Index width, OverlayStyle style, Rgba* image) {
    for (Index at = 0; at < std::ssize(labels); ++at) {
        if (labels[at][3] == 0)
            continue;
        if (labels[at] == inventedColour || (style == OverlayStyle::Outline && isOnOutline(labels, at, width)))
            image[at] = labels[at];
        else if (style == OverlayStyle::Fill)
            image[at] = mixed(image[at], labels[at], 50);
    }
}

Value sliceAlong(Value value, const std::vector<ExtraAxis>& axes, const std::vector<Index>& positions) {
    for (std::size_t i = 0; i < std::min(axes.size(), positions.size()); ++i)
        value = value.sliced(axes[i].axis, {std::min(positions[i], axes[i].length - 1), 1});
    return value;
}

} // namespace

Value sliceNear(const Value& value, const std::vector<Index>& positions) {
    return sliceAlong(value, extraAxesOf(value), positions);
}

Display labelDisplay(const Value& mask, const std::shared_ptr<const LabelTable>& table,
                     const std::vector<Index>& positions, std::optional<double> isolated) {
    const std::vector<ExtraAxis> extra = extraAxesOf(table->map.ids);
    std::string name = isolated ? "one label alone" : "label colours";
    if (!isolated && table->inventedPixels() > 0)
        name += ", invented values in magenta";
    const auto colourOf = [table, isolated](double id) {
        return isolated && id != *isolated ? Rgba{} : table->colourOf(id);
    };
    return {sliceAlong(mask, extra, positions), sliceAlong(table->map.ids, extra, positions), colourOf, name};
}

Display overlaid(Display shown, Role role, const Display& partner, const PixelMap& toPartner, OverlayStyle style) {
    if (partner.width() == 0)
        return shown;
    const auto paint = [=](Range rows, Range columns, Rgba* pixels) {
        std::vector<Rgba> other = renderThrough(partner, toPartner, rows, columns);
        if (role == Role::Mask)
            std::swap_ranges(other.begin(), other.end(), pixels);
        drawLabels(other, columns.count, style, pixels);
    };
    const auto probe = [=](Index row, Index column) {
        const Point place = toPartner({static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5});
        std::vector<Reading> readings = partner.probe(static_cast<Index>(place.y), static_cast<Index>(place.x));
        const std::string owner = role == Role::Mask ? "image" : "mask";
        for (Reading& reading : readings)
            reading.channel = readings.size() == 1 ? owner : owner + ' ' + reading.channel;
        return readings;
    };
    shown.addLayer({paint, probe}, role == Role::Mask ? "over the image" : "under the mask");
    return shown;
}

Display highlighted(Display shown, const Value& affected) {
    const auto paint = [marks = Display(affected, {}, Mapping::Magnitude)](Range rows, Range columns, Rgba* pixels) {
        const std::vector<Rgba> isAffected = renderThrough(marks, {}, rows, columns);
        for (std::size_t i = 0; i < isAffected.size(); ++i) {
            const auto grey = static_cast<std::uint8_t>((pixels[i][0] + pixels[i][1] + pixels[i][2]) / 7);
            pixels[i] = isAffected[i][0] > 0 ? mixed(pixels[i], highlightColour, 70) : Rgba{grey, grey, grey, 255};
        }
    };
    shown.addLayer({paint, {}}, "affected pixels in yellow");
    return shown;
}

} // namespace rangelens
