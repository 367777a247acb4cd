#include "core/ops/pillow/pixels.h"

#include "core/array/arithmetic.h"
#include "core/array/byte_order.h"
#include "core/array/pointwise.h"
#include "core/array/rearrange.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

Channel sharedScale(const Value& image) {
    const std::vector<Channel>& channels = image.meaning.channels;
    Channel shared = channels.front();
    for (Index band = 1; band < std::ssize(channels) - (isAlphaMode(image.mode) ? 1 : 0); ++band)
        if (channels[band].gain != shared.gain || channels[band].offset != shared.offset)
            shared.gain = std::nan("");
    return shared;
}

/// Pillow keeps one number whatever the mode, but for mode P `ImageInfo` spells it out as the alpha of each index.
std::vector<int> transparencyAcross(const std::vector<int>& transparency, Mode from, Mode to) {
    if ((from == Mode::P) == (to == Mode::P))
        return transparency;
    if (from == Mode::P) {
        const std::optional<int> index = transparentIndex(transparency);
        return index ? std::vector{*index} : std::vector<int>{};
    }
    if (transparency.size() != 1 || transparency[0] > 255)
        return {};
    std::vector<int> alphas(transparency[0], 255);
    alphas.push_back(0);
    return alphas;
}

template <int Bands, class Function>
Array mapColoursOf(const Array& pixels, Function function) {
    return mapEachPixel<Bands>(pixels, [function](const std::uint8_t* in) {
        std::array<std::uint8_t, Bands> out{};
#pragma GCC unroll 3
        for (int band = 0; band < Bands - 1; ++band)
            out[band] = function(in[band], in[Bands - 1]);
        out[Bands - 1] = in[Bands - 1];
        return out;
    });
}

/// Replaces each colour band of LA or RGBA with `function(colour, alpha)`.
template <class Function>
Array mapColours(const Array& pixels, Function function) {
    return pixels.dim(2) == 2 ? mapColoursOf<2>(pixels, function) : mapColoursOf<4>(pixels, function);
}

} // namespace

Shape pilShape(Mode mode, Index width, Index height) {
    return bandCount(mode) == 1 ? Shape{height, width} : Shape{height, width, bandCount(mode)};
}

Value withPixels(const Value& image, Array pixels) {
    Value result = image;
    result.array = std::move(pixels);
    result.meaning.beforeReshape.reset();
    return result.copied();
}

Value withMovedPixels(const Value& image, Array pixels, const PixelMap& toOld) {
    Value result = withPixels(image, std::move(pixels));
    std::optional<PixelMap>& toSource = result.meaning.toSource;
    // An array with other axes may have been taken for an image.
    toSource = toSource && result.meaning.axes.starts_with("HW") ? std::optional(toSource->after(toOld)) : std::nullopt;
    return result;
}

Value withInfo(Value image, ImageInfo info) {
    image.info = std::make_shared<const ImageInfo>(std::move(info));
    return image;
}

Value pilCopy(const Value& image) {
    return withInfo(image.copied(), *image.info);
}

Value inMode(const Value& image, Array pixels, Mode mode) {
    ImageInfo info = *image.info;
    info.transparency = transparencyAcross(info.transparency, image.mode, mode);
    if (!isPaletteMode(mode))
        info.palette.reset();
    Value result = Value::pil(std::move(pixels), mode, std::move(info));
    const Channel shared = sharedScale(image);
    result.meaning.rescale(shared.gain, shared.offset);
    result.meaning.source = image.meaning.source;
    result.meaning.role = image.meaning.role;
    result.meaning.white = image.meaning.white;
    result.meaning.toSource = image.meaning.toSource;
    return result;
}

std::optional<int> transparentIndex(const std::vector<int>& transparency) {
    const auto clear = std::ranges::find(transparency, 0);
    const Index opaque = std::ranges::count(transparency, 255);
    if (clear == transparency.end() || opaque + 1 != std::ssize(transparency))
        return std::nullopt;
    return static_cast<int>(clear - transparency.begin());
}

std::optional<int> indexInPalette(Palette& palette, Rgba colour) {
    std::vector<Rgba>& colours = palette.colours;
    const Index index = std::ranges::find(colours, colour) - colours.begin();
    if (index > 255 || (!palette.hasAlpha && colour[3] != 255))
        return std::nullopt;
    if (index == std::ssize(colours))
        colours.push_back(colour);
    return static_cast<int>(index);
}

Array overlaid(const Array& background, const Array& part, Index left, Index top) {
    const Layout whole = Layout::dense(background.shape());
    Layout place = whole;
    Array visible = part;
    Array behind = background;
    std::vector<Placement> placements;
    for (const auto& [axis, offset] : {std::pair(0, top), std::pair(1, left)}) {
        const Index start = std::max<Index>(offset, 0);
        const Index count = std::min(offset + part.dim(axis), background.dim(axis)) - start;
        if (count <= 0)
            return background;
        for (const Range margin : {Range{0, start}, Range{start + count, background.dim(axis) - start - count}})
            if (margin.count > 0)
                placements.push_back({place.sliced(axis, margin), behind.sliced(axis, margin)});
        behind = behind.sliced(axis, {start, count});
        place = place.sliced(axis, {start, count});
        visible = visible.sliced(axis, {start - offset, count});
    }
    if (placements.empty())
        return visible;
    placements.push_back({place, visible});
    return viewOf(assemble(part.dtype(), background.size(), std::nullopt, placements), whole);
}

Array stackBands(const std::vector<Array>& bands) {
    std::vector<Array> parts;
    parts.reserve(bands.size());
    for (const Array& band : bands)
        parts.push_back(band.ndim() == 2 ? band.withNewAxis(2) : band);
    return concatenate(parts, 2);
}

Array lookUp(const Array& bytes, const Array& table) {
    const Index bands = table.ndim() == 1 ? 1 : table.dim(1);
    const Array entries = table.contiguous();
    const std::array<std::int64_t, 4> numbers = {0, 1, 2, 3};
    // Too wide for a table: beside a tiny image, the kernel would else be run on columns that are not there.
    const Array columns = Array::ofIntegers(std::span(numbers).first(bands), {bands}, DType::Int32);
    const Array codes = bands > 1 && bytes.ndim() == 2 ? bytes.withNewAxis(2) : bytes;
    const auto kernel = [&](const void* const* in, void* out, Index count) {
        visitElementSize(byteSize(table.dtype()), [&]<class T>(T) {
            const auto* values = reinterpret_cast<const T*>(entries.data<std::byte>());
            mapLoop(static_cast<const std::uint8_t*>(in[0]), static_cast<const std::uint8_t*>(in[1]),
                    static_cast<T*>(out), count, [=](int code, int column) { return values[code * bands + column]; });
        });
    };
    return mapValues({{codes, DType::UInt8}, {columns, DType::UInt8}}, table.dtype(), kernel);
}

Array asLittleEndian(const Array& pixels, Mode mode) {
    return mode == Mode::I16B ? withBytesSwapped(pixels) : pixels;
}

Array premultiplied(const Array& pixels) {
    return mapColours(pixels, [](int colour, int alpha) { return static_cast<std::uint8_t>(over255(colour * alpha)); });
}

Array unpremultiplied(const Array& pixels) {
    return mapColours(pixels, [](int colour, int alpha) {
        // Division in float32 is exact enough for these numbers, and unlike integer division it vectorises.
        const auto divisor = static_cast<float>(alpha == 0 ? 255 : alpha);
        return clippedByte(static_cast<int>(static_cast<float>(255 * colour) / divisor));
    });
}

} // namespace rangelens
