#include "core/array/arithmetic.h"
#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/array/rearrange.h"
#include "core/ops/pillow/geometry.h"
#include "core/ops/pillow/pixels.h"

#include <charconv>
#include <cmath>
#include <cstring>
#include <numbers>

namespace rangelens {
namespace {

/// The pixel that holds a coordinate, or -1 if there is none.
Index pixelAt(double coordinate, Index length) {
    return coordinate >= 0 && coordinate < static_cast<double>(length) ? static_cast<Index>(coordinate) : -1;
}

/// Takes the nearest pixels along one axis, and gives the first output position that has one. Pillow adds up its steps,
/// rounding errors and all, except in 16-bit modes.
Index takeNearest(Array& pixels, int axis, Index size, double step, double origin) {
    checkAllocation(DType::Int64, {size});
    const bool addsUp = pixels.dtype() != DType::UInt16;
    std::vector<Index> positions;
    Index skipped = 0;
    double sum = origin + step * 0.5;
    for (Index i = 0; i < size; ++i, sum += step) {
        const Index position = pixelAt(addsUp ? sum : step * (static_cast<double>(i) + 0.5) + origin, pixels.dim(axis));
        if (position >= 0)
            positions.push_back(position);
        else if (positions.empty())
            ++skipped;
    }
    pixels = take(pixels, axis, positions);
    return skipped;
}

Array scaleNearest(Array pixels, const Array& canvas, const PixelMap& map) {
    const Index top = takeNearest(pixels, 0, canvas.dim(0), map.yy, map.y0);
    const Index left = takeNearest(pixels, 1, canvas.dim(1), map.xx, map.x0);
    return overlaid(canvas, pixels, left, top);
}

/// Where the pixels of each output row come from: a start, and what is added for each further pixel.
struct RowWalk {
    std::vector<Point> starts;
    Point step;
};

/// Pillow walks in 16.16 fixed point while the coordinates fit. Such numbers add up exactly in double too.
RowWalk nearestWalk(PixelMap map, Index width, Index height) {
    bool fits = true;
    for (const Index x : {Index{0}, width}) {
        for (const Index y : {Index{0}, height}) {
            const Point corner = map({static_cast<double>(x), static_cast<double>(y)});
            fits = fits && std::abs(corner.x) < 32768 && std::abs(corner.y) < 32768;
        }
    }
    Point start = {map.x0 + map.xy * 0.5 + map.xx * 0.5, map.y0 + map.yy * 0.5 + map.yx * 0.5};
    if (fits) {
        const auto fixed = [](double value) { return std::floor(value * 65536 + 0.5) / 65536; };
        start = {fixed(map.x0 + map.xx * 0.5 + map.xy * 0.5), fixed(map.y0 + map.yx * 0.5 + map.yy * 0.5)};
        map = {fixed(map.xx), fixed(map.xy), 0, fixed(map.yx), fixed(map.yy), 0};
    }
    RowWalk walk{.step = {map.xx, map.yx}};
    for (Index y = 0; y < height; ++y, start.x += map.xy, start.y += map.yy)
        walk.starts.push_back(start);
    return walk;
}

/// Reads an image between its pixels. Differences are taken in the image's own type, where integers wrap.
template <class T>
struct Sampler {
    using Term = std::conditional_t<std::is_integral_v<T>, std::int64_t, T>;

    const T* pixels;
    Index width, height, bands;

    template <class Number>
    static double wrapped(Number value) {
        if constexpr (std::is_integral_v<Number>)
            return static_cast<std::int32_t>(value);
        else
            return value;
    }

    template <class Number>
    static double curve(std::array<Number, 2> v, double at) {
        return static_cast<double>(v[0]) + wrapped(v[1] - v[0]) * at;
    }

    template <class Number>
    static double curve(std::array<Number, 4> v, double at) {
        const double square = wrapped(2 * (v[0] - v[1]) + v[2] - v[3]);
        const double cube = wrapped(-v[0] + v[1] - v[2] + v[3]);
        return static_cast<double>(v[1]) + at * (wrapped(-v[0] + v[2]) + at * (square + at * cube));
    }

    template <int Taps>
    void interpolate(Point point, T* out) const {
        const Point corner = {std::floor(point.x - 0.5), std::floor(point.y - 0.5)};
        std::array<Index, Taps> columns{};
        std::array<const T*, Taps> rows{};
        for (int tap = 0; tap < Taps; ++tap) {
            const int shift = tap + 1 - Taps / 2;
            columns[tap] = std::clamp(static_cast<Index>(corner.x) + shift, Index{0}, width - 1) * bands;
            rows[tap] = pixels + std::clamp(static_cast<Index>(corner.y) + shift, Index{0}, height - 1) * width * bands;
        }
        for (Index band = 0; band < bands; ++band) {
            std::array<double, Taps> alongRows{};
#pragma GCC unroll 4
            for (int row = 0; row < Taps; ++row) {
                std::array<Term, Taps> values{};
#pragma GCC unroll 4
                for (int tap = 0; tap < Taps; ++tap)
                    values[tap] = rows[row][columns[tap] + band];
                alongRows[row] = curve(values, point.x - 0.5 - corner.x);
            }
            const double value = curve(alongRows, point.y - 0.5 - corner.y);
            out[band] = convertElement<T>(sizeof(T) == 1 ? std::clamp(value, 0.0, 255.0) : value);
        }
    }
};

/// The band count is a constant for the usual images, so that a pixel moves in one piece.
template <class T, class Bands>
void walkRow(Sampler<T> source, Bands bands, const T* fill, T* __restrict out, Index width, Point point, Point step) {
    const Point size = {static_cast<double>(source.width), static_cast<double>(source.height)};
    for (Index x = 0; x < width; ++x, point.x += step.x, point.y += step.y) {
        const bool isInside = point.x >= 0 && point.y >= 0 && point.x < size.x && point.y < size.y;
        const T* pixel =
            !isInside
                ? fill
                : source.pixels + (static_cast<Index>(point.y) * source.width + static_cast<Index>(point.x)) * bands;
        std::memcpy(out + x * bands, pixel, bands * sizeof(T));
    }
}

template <class T>
RANGELENS_VECTORISED void warpRow(Sampler<T> source, const T* fill, T* out, Index width, Index y, const PixelMap& map,
                                  PilFilter filter) {
    const Point row = {map.xy * (static_cast<double>(y) + 0.5), map.yy * (static_cast<double>(y) + 0.5)};
    for (Index x = 0; x < width; ++x, out += source.bands) {
        const double centre = static_cast<double>(x) + 0.5;
        const Point point = {map.xx * centre + row.x + map.x0, map.yx * centre + row.y + map.y0};
        const Index column = pixelAt(point.x, source.width);
        const Index line = pixelAt(point.y, source.height);
        const bool isInside = column >= 0 && line >= 0;
        if (!isInside || filter == PilFilter::Nearest) {
            const T* pixel = isInside ? source.pixels + (line * source.width + column) * source.bands : fill;
#pragma GCC unroll 4
            for (Index band = 0; band < 4; ++band)
                if (band < source.bands)
                    out[band] = pixel[band];
        } else if (filter == PilFilter::Bilinear) {
            source.template interpolate<2>(point, out);
        } else {
            source.template interpolate<4>(point, out);
        }
    }
}

/// `canvas` has one colour all over, and the result's shape.
template <class T>
Array warpAs(const Array& pixels, const Array& canvas, const PixelMap& map, PilFilter filter) {
    ArrayBuilder builder(dtypeOf<T>, canvas.shape());
    const Index width = canvas.dim(1);
    const Array source = cast(pixels, dtypeOf<T>).contiguous();
    const Array fill = cast(canvas.sliced(0, {0, 1}).sliced(1, {0, 1}), dtypeOf<T>).contiguous();
    const Sampler<T> sampler = {source.data<T>(), source.dim(1), source.dim(0), fill.size()};
    const bool walks = filter == PilFilter::Nearest && sizeof(T) != 2;
    const RowWalk walk = walks ? nearestWalk(map, width, canvas.dim(0)) : RowWalk();
    parallelFor(canvas.dim(0), 1 + (1 << 15) / width, [&](Index first, Index last) {
        for (Index y = first; y < last; ++y) {
            T* out = builder.data<T>() + y * width * sampler.bands;
            const auto walkWith = [&](auto bands) {
                walkRow(sampler, bands, fill.data<T>(), out, width, walk.starts[y], walk.step);
            };
            if (!walks)
                warpRow(sampler, fill.data<T>(), out, width, y, map, filter);
            else if (sampler.bands == 1)
                walkWith(std::integral_constant<Index, 1>{});
            else if (sampler.bands == 3)
                walkWith(std::integral_constant<Index, 3>{});
            else
                walkWith(sampler.bands);
        }
    });
    return cast(std::move(builder).finish(), pixels.dtype());
}

/// Pillow has no 16-bit filters here. It reads the left half of each row's bytes as 8-bit pixels, and writes only the
/// first byte of each result.
Array warpWordsAsBytes(const Array& words, const Array& canvas, const PixelMap& map, PilFilter filter) {
    const auto lowByte = [](const Array& array) { return cast(array, DType::UInt8); };
    const Array bytes = stackBands({lowByte(words), lowByte(combine(Binary::ShiftRight, words, 8))})
                            .reshaped({words.dim(0), words.dim(1) * 2})
                            .sliced(1, {0, words.dim(1)});
    return combine(Binary::Or, warpAs<std::uint8_t>(bytes, lowByte(canvas), map, filter),
                   combine(Binary::And, canvas, 0xff00), DType::UInt16);
}

Array warpPixels(const Value& image, const Array& canvas, const PixelMap& map, PilFilter filter) {
    const Mode mode = image.mode;
    if (filter == PilFilter::Nearest && map.xy == 0 && map.yx == 0)
        return scaleNearest(image.array, canvas, map);
    if (filter != PilFilter::Nearest && blendsPremultiplied(mode))
        return unpremultiplied(warpAs<std::uint8_t>(premultiplied(image.array), canvas, map, filter));
    if (filter != PilFilter::Nearest && isWordMode(mode))
        return asLittleEndian(
            warpWordsAsBytes(asLittleEndian(image.array, mode), asLittleEndian(canvas, mode), map, filter), mode);
    switch (image.dtype()) {
    case DType::UInt16: return warpAs<std::uint16_t>(image.array, canvas, map, filter);
    case DType::Int32: return warpAs<std::int32_t>(image.array, canvas, map, filter);
    case DType::Float32: return warpAs<float>(image.array, canvas, map, filter);
    default: return warpAs<std::uint8_t>(image.array, canvas, map, filter);
    }
}

/// Python's `round(value, 15)`, which goes through the decimal digits.
double toFifteenPlaces(double value) {
    const std::string digits = fmt::format("{:.15f}", value);
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
}

PixelMap rotationMap(const Value& image, const PilRotation& rotation, double degrees) {
    const double angle = -(degrees * (std::numbers::pi / 180));
    const double cosine = toFifteenPlaces(std::cos(angle));
    const double sine = toFifteenPlaces(std::sin(angle));
    const Point centre = rotation.centre.value_or(
        Point{static_cast<double>(pilWidth(image)) / 2, static_cast<double>(pilHeight(image)) / 2});
    const Point shift = rotation.translate.value_or(Point{});
    const Point origin = PixelMap{cosine, sine, 0, -sine, cosine, 0}({-centre.x - shift.x, -centre.y - shift.y});
    return {cosine, sine, origin.x + centre.x, -sine, cosine, origin.y + centre.y};
}

/// The size of the whole pixels that the corners of an image of `size` span after `map`.
Point expandedSize(const PixelMap& map, Point size) {
    const std::array corners = {map({0, 0}), map({size.x, 0}), map(size), map({0, size.y})};
    const auto span = [&](double Point::* axis) {
        const auto [low, high] = std::minmax({corners[0].*axis, corners[1].*axis, corners[2].*axis, corners[3].*axis});
        return std::ceil(high) - std::floor(low);
    };
    return {span(&Point::x), span(&Point::y)};
}

} // namespace

Value pilAffine(const Value& image, Index width, Index height, const PixelMap& matrix, PilFilter filter,
                const PilColour& fill) {
    const Array canvas = pilNew(image.mode, width, height, fill).array;
    if (filter != PilFilter::Nearest && filter != PilFilter::Bilinear && filter != PilFilter::Bicubic)
        throw PythonError("ValueError", "Pillow can rotate and transform only with NEAREST, BILINEAR or BICUBIC");
    if (!std::isfinite(matrix.xx + matrix.xy + matrix.x0 + matrix.yx + matrix.yy + matrix.y0))
        throw Unsupported("the transform holds a number that is not finite");
    if (image.mode == Mode::Bilevel || image.mode == Mode::P)
        filter = PilFilter::Nearest;
    return withMovedPixels(image, canvas.size() == 0 ? canvas : warpPixels(image, canvas, matrix, filter), matrix);
}

Value pilRotate(const Value& image, const PilRotation& rotation) {
    double degrees = std::fmod(rotation.angle, 360);
    degrees += degrees < 0 ? 360 : 0;
    if (!rotation.centre && !rotation.translate) {
        if (degrees == 0 || degrees == 180)
            return degrees == 0 ? pilCopy(image) : pilTranspose(image, PilTranspose::Rotate180);
        if ((degrees == 90 || degrees == 270) && (rotation.expand || pilWidth(image) == pilHeight(image)))
            return pilTranspose(image, degrees == 90 ? PilTranspose::Rotate90 : PilTranspose::Rotate270);
    }
    PixelMap map = rotationMap(image, rotation, degrees);
    const Point before = {static_cast<double>(pilWidth(image)), static_cast<double>(pilHeight(image))};
    const Point size = rotation.expand ? expandedSize(map, before) : before;
    if (rotation.expand)
        map = map.after({.x0 = -(size.x - before.x) / 2, .y0 = -(size.y - before.y) / 2});
    return pilAffine(image, truncated<Index>(size.x), truncated<Index>(size.y), map, rotation.filter, rotation.fill);
}

} // namespace rangelens
