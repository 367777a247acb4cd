#include "core/io/arrays/npy_header.h"

#include "core/array/error.h"
#include "core/io/bytes.h"

#include <algorithm>
#include <charconv>

namespace rangelens {
namespace {

/// "f4" for float32.
std::string npyTypeCode(DType dtype) {
    const char integerKind = isSigned(dtype) ? 'i' : 'u';
    const char numberKind = isFloat(dtype) ? 'f' : integerKind;
    return fmt::format("{}{}", dtype == DType::Bool ? 'b' : numberKind, byteSize(dtype));
}

DType npyDType(std::string_view code) {
    for (int number = 0; number <= static_cast<int>(DType::Float64); ++number) {
        const auto dtype = static_cast<DType>(number);
        if (dtype != DType::BFloat16 && (code == npyTypeCode(dtype) || code == nameOf(dtype)))
            return dtype;
    }
    switch (code.empty() ? ' ' : code.front()) {
    case 'O': throw FileError("it holds pickled Python objects, which are never loaded; save an array of numbers");
    case 'c': throw FileError("it holds complex numbers; save their real part or magnitude instead");
    case 'S':
    case 'U': throw FileError("it holds strings, not numbers");
    case 'M':
    case 'm': throw FileError("it holds dates or durations, not numbers");
    default: throw FileError("its dtype is none of bool, integers and floats of up to 64 bits; save it as one of them");
    }
}

std::string_view withoutLeading(std::string_view text, std::string_view characters) {
    return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

/// The rest of a Python dict literal, from the value of `key` on.
std::string_view npyEntry(std::string_view dict, std::string_view key) {
    const std::size_t position = dict.find(fmt::format("'{}'", key));
    if (position == std::string_view::npos)
        throw FileError("the .npy header is damaged: it has no '{}'", key);
    return withoutLeading(dict.substr(position + key.size() + 2), ": \t\n");
}

void parseNpyDescr(std::string_view entry, NpyHeader& header) {
    if (entry.starts_with('['))
        throw FileError("it holds records with named fields; save one field instead");
    entry = withoutLeading(entry, "'");
    header.dtype = npyDType(withoutLeading(entry.substr(0, entry.find('\'')), "<>|="));
    header.isBigEndian = entry.starts_with('>') && byteSize(header.dtype) > 1;
}

Shape parseNpyShape(std::string_view entry) {
    Shape shape;
    // Python 2 wrote long integers as "3L".
    for (entry = withoutLeading(entry, "( "); !entry.starts_with(')'); entry = withoutLeading(entry, "L, ")) {
        const auto [end, error] = std::from_chars(entry.data(), entry.data() + entry.size(), shape.emplace_back());
        if (error != std::errc() || shape.back() < 0)
            throw FileError("the .npy header is damaged: its shape is not a tuple of sizes");
        entry.remove_prefix(end - entry.data());
    }
    return shape;
}

bool parseNpyOrder(std::string_view entry) {
    if (!entry.starts_with("True") && !entry.starts_with("False"))
        throw FileError("the .npy header is damaged: fortran_order is neither True nor False");
    return entry.starts_with("True");
}

} // namespace

NpyHeader readNpyHeader(const ByteSource& source) {
    constexpr Index maxDictSize = 10'000; // NumPy's own limit
    const std::uint32_t version = littleEndian(source.text(6, 2));
    if (version < 1 || version > 3)
        throw FileError("it has the unknown .npy version {}.{}", version & 255, version >> 8);
    const Index lengthSize = version == 1 ? 2 : 4;
    const Index dictSize = littleEndian(source.text(8, lengthSize));
    if (dictSize > maxDictSize)
        throw FileError("the .npy header is damaged: it claims to be {} bytes long", dictSize);
    std::string dict = source.text(8 + lengthSize, dictSize);
    std::ranges::replace(dict, '"', '\'');

    NpyHeader header;
    parseNpyDescr(npyEntry(dict, "descr"), header);
    header.shape = parseNpyShape(npyEntry(dict, "shape"));
    header.isFortranOrder = parseNpyOrder(npyEntry(dict, "fortran_order"));
    header.size = 8 + lengthSize + dictSize;
    return header;
}

std::string formatNpyHeader(DType dtype, const Shape& shape) {
    constexpr std::size_t prefixSize = 10;
    constexpr std::size_t alignment = 64;
    std::string dict = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': {}, }}",
                                   byteSize(dtype) == 1 ? '|' : '<', npyTypeCode(dtype), toText(shape));
    dict.append(alignment - 1 - (prefixSize + dict.size()) % alignment, ' ').push_back('\n');
    const std::string versionAndLength = {1, 0, static_cast<char>(dict.size()), static_cast<char>(dict.size() >> 8)};
    return std::string(npyMagic) + versionAndLength + dict;
}

} // namespace rangelens
