#include "core/array/arithmetic.h"
#include "core/array/error.h"
#include "core/io/bytes.h"
#include "core/io/readers.h"
#include "core/io/samples.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace rangelens {
namespace {

constexpr std::string_view pnmSpaces = " \t\n\v\f\r";

/// The text of a PNM file, without its comments.
struct PnmText {
    std::string_view rest;

    /// Ends after `longest` letters, or takes the one space that ends it.
    std::string word(std::size_t longest = 11) {
        std::string letters;
        while (!rest.empty() && letters.size() < longest) {
            const char letter = rest.front();
            rest.remove_prefix(letter == '#' ? std::min(rest.find_first_of("\r\n"), rest.size() - 1) + 1 : 1);
            if (letter != '#' && !pnmSpaces.contains(letter))
                letters += letter;
            else if (letter != '#' && !letters.empty())
                break;
        }
        if (letters.empty())
            throw FileError("the file is truncated");
        return letters;
    }

    template <class T>
    T number(T lowest, T highest, std::size_t longest = 11) {
        const std::string letters = word(longest);
        const char* const end = letters.data() + letters.size();
        T value = 0;
        const auto [stop, error] = std::from_chars(letters.data() + (letters[0] == '+' ? 1 : 0), end, value);
        if (error != std::errc() || stop != end || letters.size() > 10 || !(value >= lowest && value <= highest))
            throw FileError("the PNM data is damaged: a number is malformed or out of range");
        return value;
    }

    /// Throws unless so many bytes are left.
    void require(Index count) const {
        if (count > std::ssize(rest))
            throw FileError("the file is truncated: its pixels end after {} of {} bytes", rest.size(), count);
    }

    Array samples(DType dtype, const Shape& shape, bool isBigEndian) const {
        require(storedSize(dtype, shape));
        return readSamples(dtype, shape, isBigEndian, [&](std::span<std::byte> into) {
            rest.copy(reinterpret_cast<char*>(into.data()), into.size());
        });
    }
};

Array readPbm(PnmText& text, const Shape& shape, bool isPlain) {
    const Index rowBytes = (shape[1] + 7) / 8;
    text.require(shape[0] * (isPlain ? shape[1] : rowBytes));
    ArrayBuilder pixels(DType::Bool, shape);
    for (Index y = 0; y < shape[0]; ++y) {
        const std::span row(pixels.data<std::uint8_t>() + y * shape[1], shape[1]);
        if (!isPlain)
            unpackSamples(text.rest.data() + y * rowBytes, 1, shape[1], row.data());
        for (std::uint8_t& pixel : row)
            pixel = (isPlain ? text.number(0, 1, 1) : pixel) ^ 1;
    }
    return std::move(pixels).finish();
}

/// Pillow stretches the samples to 0..255, or for mode I to 0..65535.
template <class T>
Array readStretchedPnm(PnmText& text, const Shape& shape, Mode mode, int maximum, bool isPlain) {
    const double top = mode == Mode::I ? 65535 : 255;
    const int sampleBytes = maximum > 255 && !isPlain ? 2 : 1;
    text.require(storedSize(DType::UInt8, shape) * sampleBytes);
    std::vector<T> stretched(maximum + 1);
    for (int sample = 0; sample <= maximum; ++sample)
        stretched[sample] = static_cast<T>(std::nearbyint(static_cast<double>(sample) / maximum * top));
    ArrayBuilder pixels(dtypeOfMode(mode), shape);
    const Index count = elementCount(shape);
    for (Index i = 0; i < count; ++i) {
        const int sample = isPlain ? text.number(0, maximum)
                                   : static_cast<int>(bigEndian(text.rest.substr(i * sampleBytes, sampleBytes)));
        pixels.data<T>()[i] = stretched[std::min(sample, maximum)];
    }
    return std::move(pixels).finish();
}

Value readPfm(PnmText& text, Index height, Index width) {
    const double scale = text.number(-1e308, 1e308);
    if (scale == 0)
        throw FileError("the PFM header is damaged: its scale is 0");
    return Value::pil(text.samples(DType::Float32, {height, width}, scale > 0).flipped(0).contiguous(), Mode::F);
}

Value readPnm(ByteSource& source) {
    PnmText text = {source.whole()};
    const char kind = text.word()[1];
    const auto width = text.number<Index>(1, INT32_MAX);
    const auto height = text.number<Index>(1, INT32_MAX);
    if (kind == 'f')
        return readPfm(text, height, width);
    const bool isPlain = kind <= '3';
    if (kind == '1' || kind == '4')
        return Value::pil(readPbm(text, {height, width}, isPlain), Mode::Bilevel);
    const int maximum = text.number(1, 65535);
    const Mode mode = kind == '3' || kind == '6' ? Mode::RGB : Mode::L;
    const Shape shape = imageShape(height, width, mode);
    if (maximum == 255 && !isPlain)
        return Value::pil(text.samples(DType::UInt8, shape, false), mode);
    if (maximum == 65535 && mode == Mode::L && !isPlain)
        return Value::pil(cast(text.samples(DType::UInt16, shape, true), DType::Int32), Mode::I);
    if (maximum > 255 && mode == Mode::L)
        return Value::pil(readStretchedPnm<std::int32_t>(text, shape, Mode::I, maximum, isPlain), Mode::I);
    return Value::pil(readStretchedPnm<std::uint8_t>(text, shape, mode, maximum, isPlain), mode,
                      {.hasDroppedBits = maximum > 255});
}

bool startsAsPnm(std::string_view start) {
    return start.size() > 2 && start[0] == 'P' && ((start[1] >= '1' && start[1] <= '6') || start[1] == 'f') &&
           pnmSpaces.contains(start[2]);
}

} // namespace

const Reader pnmReader = {"PNM", {".pbm", ".pgm", ".ppm", ".pnm", ".pfm"}, Reader::Holds::Image, startsAsPnm, readPnm};

} // namespace rangelens
