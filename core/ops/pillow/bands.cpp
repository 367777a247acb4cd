#include "core/ops/pillow/bands.h"

#include "core/array/error.h"
#include "core/ops/pillow/convert.h"
#include "core/ops/pillow/pixels.h"

#include <cmath>

namespace rangelens {
namespace {

/// Notes what a table of 256 rows, with a column per band, does to the scale.
void followTable(Meaning& meaning, const std::vector<double>& rows) {
    const std::size_t bands = rows.size() / 256;
    for (std::size_t band = 0; band < meaning.channels.size(); ++band) {
        const double offset = rows[band % bands];
        const double gain = rows[bands + band % bands] - offset;
        for (std::size_t input = 0; input < 256; ++input) {
            if (rows[input * bands + band % bands] != gain * static_cast<double>(input) + offset) {
                meaning.restart(255);
                return;
            }
        }
        meaning.channels[band].rescale(gain, offset);
    }
}

} // namespace

Value pilChannel(const Value& image, int band) {
    if (image.ndim() == 2)
        return pilCopy(image);
    Value result = inMode(image, image.array.selected(2, band), Mode::L);
    if (image.meaning.channelAxis() == 2)
        result.meaning.channels = {image.meaning.channels[band]};
    return result;
}

std::vector<Value> pilSplit(const Value& image) {
    std::vector<Value> bands;
    bands.reserve(bandCount(image.mode));
    for (int band = 0; band < bandCount(image.mode); ++band)
        bands.push_back(pilChannel(image, band));
    return bands;
}

Value pilMerge(Mode mode, const std::vector<Value>& bands) {
    if (std::ssize(bands) != bandCount(mode))
        throw PythonError("ValueError", "mode {} has {} bands, not {}", nameOf(mode), bandCount(mode), bands.size());
    const Value& first = bands.front();
    if (first.mode == mode && bands.size() == 1)
        return pilCopy(first);
    std::vector<Array> planes;
    for (const Value& band : bands) {
        if (band.ndim() != 2 || band.shape() != first.shape() || (&band != &first && band.mode != Mode::L))
            throw PythonError("ValueError", "the bands must all have the mode L and the same size");
        planes.push_back(band.array);
    }
    if (bands.size() == 1 || first.dtype() != DType::UInt8)
        throw Unsupported("merging a band of mode {} into mode {} is not supported", nameOf(first.mode), nameOf(mode));
    Value result = inMode(first, stackBands(planes), mode);
    for (std::size_t band = 0; band < bands.size(); ++band) {
        Channel channel = bands[band].meaning.channels.front();
        // Red that is put where blue belongs is still red, but plain grey takes the name of its place.
        if (channel.name == "L")
            channel.name = result.meaning.channels[band].name;
        result.meaning.channels[band] = channel;
    }
    ImageInfo info = *result.info;
    if (mode == Mode::PA && !info.palette)
        info.palette = Palette();
    return withInfo(result, std::move(info));
}

Value pilPoint(const Value& image, const std::vector<double>& table) {
    const Index bands = bandCount(image.mode);
    if (byteSize(image.dtype()) > 1)
        throw PythonError("ValueError", "a table cannot be applied to an image of mode {}", nameOf(image.mode));
    if (std::ssize(table) != 256 * bands)
        throw PythonError("ValueError", "the table needs 256 entries per band, so {} and not {}", 256 * bands,
                          table.size());
    std::vector<double> rows(table.size());
    for (Index i = 0; i < std::ssize(table); ++i)
        rows[i % 256 * bands + i / 256] = std::clamp(std::nearbyint(table[i]), 0.0, 255.0);
    const Array entries = Array::of(rows, {256, bands}, image.dtype());
    if (image.mode == Mode::Bilevel) {
        Value result = withPixels(image, lookUp(pilConvert(image, Mode::L).array, entries));
        result.meaning.restart(1);
        return result;
    }
    Value result = withPixels(image, lookUp(image.array, entries));
    followTable(result.meaning, rows);
    return result;
}

Value pilInvert(const Value& image) {
    if (image.mode != Mode::Bilevel && image.mode != Mode::L && image.mode != Mode::RGB)
        throw PythonError(image.mode == Mode::P ? "NotImplementedError" : "OSError",
                          "Pillow inverts only the modes 1, L and RGB, not {}", nameOf(image.mode));
    std::vector<double> table(std::size_t{256} * bandCount(image.mode));
    for (std::size_t i = 0; i < table.size(); ++i)
        table[i] = static_cast<double>(255 - i % 256);
    return pilPoint(image, table);
}

} // namespace rangelens
