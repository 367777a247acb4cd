#pragma once

#include "core/io/byte_source.h"

#include <string>
#include <string_view>

namespace rangelens {

constexpr std::string_view npyMagic = "\x93NUMPY";

struct NpyHeader {
    DType dtype = DType::UInt8;
    Shape shape;
    bool isBigEndian = false;
    bool isFortranOrder = false;
    /// Where the values start.
    Index size = 0;
};

/// Throws FileError if it is damaged, or describes anything but real numbers.
NpyHeader readNpyHeader(const ByteSource& source);
/// All that comes before little-endian values in C order.
std::string formatNpyHeader(DType dtype, const Shape& shape);

} // namespace rangelens
