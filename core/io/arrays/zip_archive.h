#pragma once

#include "core/io/byte_source.h"

#include <string>
#include <vector>

struct zip;

namespace rangelens {

constexpr std::string_view zipMagic = "PK\3\4";

/// The directory of a zip file. It outlives the source that it was read from, so each read is given the file anew.
/// For one thread at a time. Throws FileError.
class ZipArchive {
public:
    /// torch can be told to leave the checksums at zero.
    enum class Checksums : std::uint8_t { Required, MayBeZero };

    ZipArchive(const ByteSource& source, Checksums checksums);
    ~ZipArchive();

    std::vector<std::string> names() const;
    /// Throws unless the member holds at least so many bytes.
    void require(const std::string& name, Index count) const;
    void read(const ByteSource& source, const std::string& name, Index offset, std::span<std::byte> into);
    /// The start of a member, or all of it if it is shorter.
    std::string text(const ByteSource& source, const std::string& name, Index longest);

private:
    struct Cursor;

    Index sizeOf(const std::string& name) const;
    /// False if that is not what is asked for, or if the member is of an unusual kind.
    bool readToEnd(const ByteSource& source, const std::string& name, Index offset, std::span<std::byte> into);

    std::unique_ptr<Cursor> cursor_;
    Checksums checksums_;
    zip* archive_ = nullptr;
};

} // namespace rangelens
