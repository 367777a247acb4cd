#pragma once

#include "core/array/array.h"

#include <string>
#include <string_view>
#include <vector>

struct tiff;

namespace rangelens {

/// What the tags of one page say. The numbers are those of the TIFF standard.
struct TiffPage {
    Index width = 0;
    Index height = 0;
    int samples = 1;
    int bits = 1;
    int sampleFormat = 1;
    int photometric = 0;
    int compression = 1;
    int fillOrder = 1;
    int orientation = 1;
    bool isPlanar = false;
    bool isReduced = false;
    bool isBigEndian = false;
    bool isBigTiff = false;
    /// The meaning of each sample beyond the colours, as far as the file declares it.
    std::vector<int> extras;

    /// The narrowest that holds a sample. Throws FileError if there is none.
    DType dtype() const;
    /// Planes, height, width, and samples within a plane.
    Shape storedShape() const;
    bool operator==(const TiffPage&) const = default;
};

/// libtiff at work on a file in memory, at its first page to begin with. Throws FileError.
class TiffFile {
public:
    /// `content` must outlive it.
    explicit TiffFile(std::string_view content);
    ~TiffFile();
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    const TiffPage& page() const { return page_; }
    /// False after the last.
    bool nextPage();
    std::string description() const;
    /// Red, green and blue, one after the other.
    std::vector<std::uint16_t> colourMap() const;

    bool isTiled() const;
    /// Whether a single strip or tile holds the page.
    bool isOnePiece() const;
    bool hasOrientationTag() const;

    /// Writes the first planes of the page in its `dtype` and `storedShape`. YCbCr in JPEG comes out as RGB.
    void readSamples(Index planes, std::byte* into);
    /// Height by width by RGBA, as libtiff renders the page.
    Array rendered();

private:
    struct Grid;

    void readTags();
    Grid prepareGrid();
    void readPieces(Index begin, Index end, std::byte* into);
    void require(bool isSound) const;

    std::string_view content_;
    std::uint64_t position_ = 0;
    std::string error_;
    bool lacksExtras_ = false;
    tiff* handle_ = nullptr;
    TiffPage page_;

    friend struct TiffCallbacks;
};

} // namespace rangelens
