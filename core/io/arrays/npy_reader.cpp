#include "core/array/error.h"
#include "core/io/arrays/npy_header.h"
#include "core/io/arrays/zip_archive.h"
#include "core/io/readers.h"
#include "core/io/samples.h"

#include <algorithm>
#include <numeric>

namespace rangelens {
namespace {

Value npyValue(const NpyHeader& header, const Fill& fill) {
    Shape storedShape = header.shape;
    std::vector<int> order(storedShape.size());
    std::ranges::iota(order, 0);
    if (header.isFortranOrder) {
        std::ranges::reverse(storedShape);
        std::ranges::reverse(order);
    }
    Value value = Value::ndarray(readSamples(header.dtype, storedShape, header.isBigEndian, fill).permuted(order));
    value.pythonLayout = Layout::dense(storedShape).permuted(order);
    value.byteSwapped = header.isBigEndian;
    return value;
}

Value readNpy(ByteSource& source) {
    const NpyHeader header = readNpyHeader(source);
    source.require(header.size, storedSize(header.dtype, header.shape));
    return npyValue(header, [&](std::span<std::byte> into) { source.read(header.size, into); });
}

bool hasSeveralAxes(std::string_view start) {
    const std::string_view shape = start.substr(std::min(start.find("'shape'"), start.size()));
    return shape.substr(0, shape.find(')')).contains(", ");
}

/// Whether the header describes text, objects, dates, records or complex numbers.
bool describesOtherThanReals(std::string_view start) {
    constexpr std::string_view key = "'descr': ";
    const std::size_t at = start.find(key);
    return at != std::string_view::npos &&
           start.substr(at + key.size(), 3).find_first_of("[USOVMmc") != std::string_view::npos;
}

Item npzMember(const ByteSource& listed, const std::shared_ptr<ZipArchive>& archive, const std::string& name) {
    constexpr Index longestHeader = 4096;
    std::string start = archive->text(listed, name, longestHeader);
    if (!name.ends_with(".npy") || describesOtherThanReals(start))
        return {.type = Item::Type::Opaque};
    const bool canBePicture = hasSeveralAxes(start);
    return Item::array(
        [archive, name, start = std::move(start)](const ByteSource& source) {
            const NpyHeader header = readNpyHeader(ByteSource(std::as_bytes(std::span(start))));
            archive->require(name, header.size + storedSize(header.dtype, header.shape));
            return npyValue(header, [&](std::span<std::byte> into) { archive->read(source, name, header.size, into); });
        },
        canBePicture);
}

Item listNpz(ByteSource& source) {
    const auto archive = std::make_shared<ZipArchive>(source, ZipArchive::Checksums::Required);
    Item dict = {.type = Item::Type::Dict};
    for (const std::string& name : archive->names())
        dict.add(name.ends_with(".npy") ? name.substr(0, name.size() - 4) : name, npzMember(source, archive, name));
    if (!std::ranges::contains(dict.children, Item::Type::Array, &Item::type))
        throw FileError("it is a zip archive with no array of real numbers in it; unpack it first");
    return dict;
}

} // namespace

const Reader npyReader = {"NPY",
                          {".npy"},
                          Reader::Holds::Arrays,
                          [](std::string_view start) { return start.starts_with(npyMagic); },
                          readNpy};
const Reader npzReader = {
    "NPZ",   {".npz"}, Reader::Holds::Arrays, [](std::string_view start) { return start.starts_with(zipMagic); },
    nullptr, listNpz};

} // namespace rangelens
