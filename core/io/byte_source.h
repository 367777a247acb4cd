#pragma once

#include "core/array/array.h"
#include "core/io/descriptor.h"

#include <optional>
#include <string>
#include <string_view>

namespace rangelens {

/// The content of a file, on disk or in memory. It is read, never mapped: a training script may rewrite the file at any
/// moment, and touching a mapping of a shortened file kills the process.
class ByteSource {
public:
    explicit ByteSource(const std::filesystem::path& path);
    /// `content` must outlive it.
    explicit ByteSource(std::span<const std::byte> content);

    Index size() const { return size_; }
    /// Throws FileError unless the file holds `count` bytes from `offset`.
    void require(Index offset, Index count) const;
    void read(Index offset, std::span<std::byte> into) const;
    std::string text(Index offset, Index count) const;
    /// Everything, valid for as long as this source lives.
    std::string_view whole();

private:
    std::optional<Descriptor> file_;
    Index size_ = 0;
    std::string_view memory_;
    std::optional<ArrayBuilder> loaded_;
};

} // namespace rangelens
