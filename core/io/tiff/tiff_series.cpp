#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/io/byte_source.h"
#include "core/io/samples.h"
#include "core/io/tiff/tiff_file.h"
#include "core/io/tiff/tiff_reader.h"

#include <algorithm>
#include <cstdlib>

#include <tiff.h>

namespace rangelens {
namespace {

[[noreturn]] void refuseTiffSeries(std::string_view what) {
    throw Unsupported("RangeLens cannot tell what tifffile makes of {}. Save the array with np.save", what);
}

/// The shape that tifffile wrote into the description, if it did.
std::optional<Shape> describedTiffShape(const std::string& description) {
    constexpr std::string_view key = "\"shape\": [";
    const std::size_t at = description.find(key);
    if (!description.starts_with('{') || at == std::string::npos)
        return {};
    Shape shape;
    const char* next = &description[at + key.size() - 1];
    for (char* end = nullptr; *next == '[' || *next == ','; next = end)
        shape.push_back(std::max<Index>(std::strtoll(next + 1, &end, 10), 0));
    return shape;
}

/// The axes of an ImageJ stack that come before those of a page.
Shape imageJAxes(const std::string& description, const TiffPage& page, Index pages) {
    Shape axes;
    for (const std::string_view key : {"\nframes=", "\nslices=", "\nchannels="}) {
        const std::size_t at = description.find(key);
        const Index count = at == std::string::npos ? 1 : std::strtoll(&description[at + key.size()], nullptr, 10);
        if (count > 1)
            axes.push_back(count);
    }
    if (axes.empty() && pages > 1)
        axes = {pages};
    if (elementCount(axes) != pages || page.height == 1 || page.width == 1 ||
        (pages == 1 && description.find("\nimages=") != description.find("\nimages=1\n")))
        refuseTiffSeries("this ImageJ stack");
    return axes;
}

/// Overviews and masks after the first page are no part of the series.
Index countTiffPages(std::string_view content) {
    TiffFile file(content);
    const TiffPage first = file.page();
    Index count = 1;
    bool hasOverviews = false;
    while (file.nextPage()) {
        if (file.page() == first && !hasOverviews)
            ++count;
        else if (file.page().isReduced && !first.isReduced)
            hasOverviews = true;
        else
            refuseTiffSeries("a TIFF whose pages differ");
    }
    return count;
}

Shape tiffSeriesShape(const TiffFile& file, Index pages) {
    const TiffPage& page = file.page();
    const std::string description = file.description();
    Shape shape = {page.height, page.width};
    if (page.samples > 1)
        shape.insert(page.isPlanar ? shape.begin() : shape.end(), page.samples);
    if (const std::optional<Shape> described = describedTiffShape(description)) {
        const Index count = elementCount(*described);
        if (count == 0 || count % elementCount(shape) != 0 || count / elementCount(shape) > pages)
            refuseTiffSeries("a TIFF whose description does not fit its pages");
        return *described;
    }
    if (pages > 1 && description.contains("<OME"))
        refuseTiffSeries("an OME-TIFF of several pages");
    if (description.starts_with("ImageJ=")) {
        const Shape axes = imageJAxes(description, page, pages);
        shape.insert(shape.begin(), axes.begin(), axes.end());
    } else if (pages > 1) {
        shape.insert(shape.begin(), pages);
    }
    return shape;
}

} // namespace

Value readTiffAsArray(ByteSource& source) {
    TiffFile file(source.whole());
    const TiffPage page = file.page();
    if (page.photometric == PHOTOMETRIC_YCBCR || page.compression == COMPRESSION_JPEG ||
        page.compression == COMPRESSION_OJPEG || page.photometric == PHOTOMETRIC_LOGL ||
        page.photometric == PHOTOMETRIC_LOGLUV)
        refuseTiffSeries("a TIFF in JPEG, YCbCr or LogLuv");
    const Index pageBytes = storedSize(page.dtype(), page.storedShape());
    if (pageBytes == 0)
        throw FileError("the TIFF has no pixels");
    ArrayBuilder values(page.dtype(), tiffSeriesShape(file, countTiffPages(source.whole())));
    for (Index offset = 0; offset < std::ssize(values.bytes()); offset += pageBytes) {
        if (offset > 0)
            file.nextPage();
        file.readSamples(page.storedShape()[0], values.data<std::byte>() + offset);
    }
    Value array = Value::ndarray(std::move(values).finish());
    if (array.ndim() == 3 && page.samples > 1 && array.shape()[page.isPlanar ? 0 : 2] == page.samples)
        array.assumeAxes(page.isPlanar ? "CHW" : "HWC");
    return array;
}

} // namespace rangelens
