#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace rangelens {

struct Inflated {
    /// `Full`: the output has no room left. `Ended` and `Starved`: the stream, or only its data, ended before that.
    enum class Outcome : std::uint8_t { Full, Ended, Starved, Damaged };

    Outcome outcome = Outcome::Full;
    std::size_t size = 0;
};

/// Unpacks the start of a zlib stream, for as long as `into` has room.
Inflated inflateInto(std::string_view stream, std::span<std::byte> into);
/// For a stream without zlib's header and checksum. False unless it is sound and just fills `into`.
bool inflatesRawExactly(std::string_view stream, std::span<std::byte> into);

} // namespace rangelens
