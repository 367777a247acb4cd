#include "core/io/inflate.h"

#include <memory>
#include <new>

#include <libdeflate.h>
#define ZLIB_CONST
#include <zlib.h>

namespace rangelens {
namespace {

/// Several times faster than zlib, but all or nothing.
bool inflatesExactly(decltype(&libdeflate_zlib_decompress) decompress, std::string_view stream,
                     std::span<std::byte> into) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> state(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    return state && decompress(state.get(), stream.data(), stream.size(), into.data(), into.size(), nullptr) ==
                        LIBDEFLATE_SUCCESS;
}

} // namespace

bool inflatesRawExactly(std::string_view stream, std::span<std::byte> into) {
    return inflatesExactly(libdeflate_deflate_decompress, stream, into);
}

Inflated inflateInto(std::string_view stream, std::span<std::byte> into) {
    using enum Inflated::Outcome;
    if (inflatesExactly(libdeflate_zlib_decompress, stream, into))
        return {Full, into.size()};

    z_stream state = {};
    if (inflateInit(&state) != Z_OK)
        throw std::bad_alloc();
    state.next_in = reinterpret_cast<const Bytef*>(stream.data());
    state.avail_in = stream.size();
    state.next_out = reinterpret_cast<Bytef*>(into.data());
    state.avail_out = into.size();
    const int status = inflate(&state, Z_NO_FLUSH);
    const std::size_t size = state.total_out;
    inflateEnd(&state);

    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
        return {Damaged, size};
    if (size == into.size())
        return {Full, size};
    return {status == Z_STREAM_END ? Ended : Starved, size};
}

} // namespace rangelens
