#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace rangelens {

/// Readers look at a file's bytes as text, for the sake of `substr`, `find` and `starts_with`.
inline std::string_view asText(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The unsigned number that up to four bytes spell.
inline std::uint32_t bigEndian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (const char byte : bytes)
        number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
}

inline std::uint32_t littleEndian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (std::size_t i = bytes.size(); i-- > 0;)
        number = number << 8 | static_cast<std::uint8_t>(bytes[i]);
    return number;
}

} // namespace rangelens
