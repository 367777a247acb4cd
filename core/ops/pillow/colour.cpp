#include "core/ops/pillow/colour.h"

#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/ops/pillow/colour_spaces.h"
#include "core/ops/pillow/pixels.h"

#include <algorithm>
#include <charconv>

namespace rangelens {
namespace {

Rgba colourNamed(std::string name) {
    static const std::array<std::pair<std::string_view, std::string_view>, 11> names = {{
        {"black", "#000"},
        {"white", "#fff"},
        {"gray", "#808080"},
        {"grey", "#808080"},
        {"red", "#f00"},
        {"green", "#008000"},
        {"lime", "#0f0"},
        {"blue", "#00f"},
        {"yellow", "#ff0"},
        {"cyan", "#0ff"},
        {"magenta", "#f0f"},
    }};
    for (char& letter : name)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    for (const auto& [known, code] : names)
        if (name == known)
            name = code;
    const bool isCode = name.starts_with('#') && name.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
    if (!isCode || (name.size() != 4 && name.size() != 7))
        throw Unsupported("the colour '{}' is not supported; give it as numbers or as '#rrggbb'", name);
    const std::size_t digits = name.size() / 3;
    Rgba colour = {0, 0, 0, 255};
    for (std::size_t band = 0; band < 3; ++band) {
        const char* start = name.data() + 1 + band * digits;
        std::from_chars(start, start + digits, colour[band], 16);
        colour[band] *= digits == 1 ? 17 : 1;
    }
    return colour;
}

/// `ImageColor.getcolor`.
Object colourInMode(const std::string& name, Mode mode) {
    if (mode == Mode::HSV)
        throw Unsupported("a colour's name is not supported in mode HSV; give it as numbers");
    const Rgba colour = colourNamed(name);
    const Shape rgba(colour.begin(), colour.end());
    if (bandCount(mode) > 2 || isPaletteMode(mode))
        return Object::tupleOf(rgba);
    const auto grey =
        static_cast<Index>(fromRgb(Array::ofIntegers(rgba, {1, 1, 4}, DType::UInt8), Mode::L).toDoubles()[0]);
    return mode == Mode::LA ? Object::tupleOf({grey, 255}) : Object(grey);
}

std::uint8_t clippedBand(const Object& number) {
    return static_cast<std::uint8_t>(std::clamp<Index>(number.toInteger(), 0, 255));
}

/// With several bands, one integer holds a byte for each, the first band's lowest.
PilColour colourOfInteger(Index number, Mode mode) {
    if (mode == Mode::I)
        return {{static_cast<double>(static_cast<std::int32_t>(number))}};
    if (isWordMode(mode))
        return {{static_cast<double>(number & 0xffff)}};
    if (bandCount(mode) == 1)
        return {{static_cast<double>(std::clamp<Index>(number, 0, mode == Mode::Bilevel ? 1 : 255))}};
    const auto byte = [&](int position) { return static_cast<double>(number >> (8 * position) & 255); };
    return {{byte(0), byte(bandCount(mode) == 2 ? 3 : 1), byte(2), byte(3)}};
}

} // namespace

PilColour pilColour(const Object& colour, Mode mode) {
    if (colour.isNone())
        return {};
    if (colour.is<std::string>())
        return pilColour(colourInMode(colour.toString(), mode), mode);
    const auto* sequence = colour.get<SequenceRef>();
    const bool isTuple = sequence != nullptr && (*sequence)->isTuple;
    const std::vector<Object> items = isTuple ? colour.toItems() : std::vector{colour};
    if (items.size() == 1 && mode == Mode::F)
        return {{static_cast<float>(items[0].toNumber())}};
    if (items.size() == 1 && items[0].isNumber() && !items[0].is<double>())
        return colourOfInteger(items[0].toInteger(), mode);
    const bool isRgb = items.size() == 3 || items.size() == 4;
    if (isRgb && (isPaletteMode(mode) || bandCount(mode) > 2)) {
        Rgba rgba = {0, 0, 0, 255};
        std::ranges::transform(items, rgba.begin(), clippedBand);
        return isPaletteMode(mode) ? PilColour{{}, rgba} : PilColour{{rgba.begin(), rgba.end()}};
    }
    if (items.size() == 2 && bandCount(mode) == 2)
        return {{static_cast<double>(clippedBand(items[0])), static_cast<double>(clippedBand(items[1]))}};
    if (mode == Mode::P && sequence != nullptr && !isTuple && (*sequence)->items.size() >= 3)
        throw Unsupported("a list as the colour of a palette image is not supported; write it as a tuple");
    throw PythonError("TypeError", "a colour in mode {} is a whole number or a tuple of {}, not {}", nameOf(mode),
                      bandCount(mode), colour.repr());
}

Value pilNew(Mode mode, Index width, Index height, const PilColour& colour) {
    if (width < 0 || height < 0)
        throw PythonError("ValueError", "an image cannot have the size {}x{}", width, height);
    const Shape shape = pilShape(mode, width, height);
    checkShape(shape);
    ImageInfo info;
    if (isPaletteMode(mode))
        info.palette = Palette();
    if (colour.forPalette && mode == Mode::PA)
        throw PythonError("TypeError", "a colour in mode PA is an index, or a tuple of an index and an alpha");
    if (colour.forPalette && info.palette && !indexInPalette(*info.palette, *colour.forPalette))
        throw PythonError("ValueError", "a new palette has no alpha, so its colour must be opaque");
    std::vector<double> bands = colour.bands;
    bands.resize(bandCount(mode));
    const bool isUniform = std::equal(bands.begin() + 1, bands.end(), bands.begin());
    return Value::pil(isUniform ? Array::filled(bands[0], shape, dtypeOfMode(mode))
                                : Array::of(bands, {std::ssize(bands)}, dtypeOfMode(mode)).broadcastTo(shape),
                      mode, std::move(info));
}

} // namespace rangelens
