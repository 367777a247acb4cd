#pragma once

#include "core/array/layout.h"

#include <cstdint>
#include <cstdio>
#include <string_view>

#include <jpeglib.h>

namespace rangelens {

/// One pass of libjpeg over a file, from the top row down, with Pillow's tolerance: damage that libjpeg only warns of
/// is let through, but the data must last until the last row. Throws FileError.
class JpegDecoder {
public:
    /// Reads the header. `file` must outlive the decoder.
    explicit JpegDecoder(std::string_view file);

    const jpeg_decompress_struct& header() const { return state_.info; }
    /// Whether rows come out as the file is read. If not, the whole picture's coefficients are held in memory.
    bool isSingleScan() { return jpeg_has_multiple_scans(&state_.info) == FALSE; }

    void convertToGrey() { state_.info.out_color_space = JCS_GRAYSCALE; }
    void start();
    void skipRows(Index count);
    /// Decodes the rows up to `end` to their places in the whole picture.
    void readRowsUpTo(Index end, std::uint8_t* picture);
    /// After the last row: checks what follows it.
    void finish();
    /// Whether a marker came where data was due.
    bool endedEarly() const { return endedEarly_; }
    /// Whether a progressive file lacks scans. libjpeg makes up for them, in each version differently.
    bool lacksScans() const;

private:
    /// A member of its own, so that it is released even if the constructor throws.
    struct State {
        jpeg_decompress_struct info = {};
        ~State() { jpeg_destroy_decompress(&info); }
    };

    jpeg_error_mgr errors_ = {};
    State state_;
    bool endedEarly_ = false;
};

} // namespace rangelens
