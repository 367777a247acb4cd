#include "core/io/jpeg/jpeg_decoder.h"

#include "core/array/error.h"

#include <algorithm>
#include <array>

#include <jerror.h>

namespace rangelens {
namespace {

// These unwind through libjpeg, which is made to be left at these points and keeps all its memory in `info`.

[[noreturn]] void throwJpegError(j_common_ptr info) {
    if (info->err->msg_code == JERR_OUT_OF_MEMORY)
        throw std::bad_alloc();
    std::array<char, JMSG_LENGTH_MAX> message = {};
    info->err->format_message(info, message.data());
    throw FileError("the JPEG data is damaged or of an unsupported kind: {}", message.data());
}

void refuseJpegTruncation(j_common_ptr info, int /*level*/) {
    if (info->err->msg_code == JWRN_JPEG_EOF)
        throw FileError("the file is truncated: the JPEG data ends before the picture does");
    if (info->err->msg_code == JWRN_HIT_MARKER)
        *static_cast<bool*>(info->client_data) = true;
}

} // namespace

JpegDecoder::JpegDecoder(std::string_view file) {
    jpeg_decompress_struct* info = &state_.info;
    info->err = jpeg_std_error(&errors_);
    errors_.error_exit = throwJpegError;
    errors_.emit_message = refuseJpegTruncation;
    jpeg_create_decompress(info);
    info->client_data = &endedEarly_;
    jpeg_mem_src(info, reinterpret_cast<const unsigned char*>(file.data()), file.size());
    jpeg_save_markers(info, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(info, TRUE);
}

void JpegDecoder::start() {
    jpeg_start_decompress(&state_.info);
}

void JpegDecoder::skipRows(Index count) {
    jpeg_skip_scanlines(&state_.info, count);
}

void JpegDecoder::readRowsUpTo(Index end, std::uint8_t* picture) {
    jpeg_decompress_struct& info = state_.info;
    const Index rowSize = Index{info.output_width} * info.output_components;
    std::array<JSAMPROW, 16> rows = {};
    while (std::cmp_less(info.output_scanline, end)) {
        const Index count = std::min(std::ssize(rows), end - info.output_scanline);
        for (Index i = 0; i < count; ++i)
            rows[i] = picture + (info.output_scanline + i) * rowSize;
        jpeg_read_scanlines(&info, rows.data(), count);
    }
}

bool JpegDecoder::lacksScans() const {
    const jpeg_decompress_struct& info = state_.info;
    for (int component = 0; info.coef_bits != nullptr && component < info.num_components; ++component)
        if (std::ranges::any_of(info.coef_bits[component], [](int missingBits) { return missingBits != 0; }))
            return true;
    return false;
}

void JpegDecoder::finish() {
    // With every row decoded, a missing end marker does no harm.
    state_.info.src->fill_input_buffer = [](j_decompress_ptr) -> boolean { return FALSE; };
    state_.info.src->skip_input_data = [](j_decompress_ptr info, long count) {
        const std::size_t skipped = std::min<std::size_t>(std::max(count, 0L), info->src->bytes_in_buffer);
        info->src->next_input_byte += skipped;
        info->src->bytes_in_buffer -= skipped;
    };
    jpeg_finish_decompress(&state_.info);
}

} // namespace rangelens
