#include "core/io/byte_source.h"

#include "core/array/error.h"
#include "core/array/parallel.h"
#include "core/io/bytes.h"

#include <algorithm>

#include <sys/stat.h>

namespace rangelens {

// Without O_NONBLOCK, opening a pipe that nobody writes to would wait for ever.
ByteSource::ByteSource(const std::filesystem::path& path) : file_(std::in_place, path, O_RDONLY | O_NONBLOCK) {
    struct stat status = {};
    checkedCall(::fstat(file_->number(), &status));
    if (S_ISDIR(status.st_mode))
        throw FileError("it is a folder; choose a file in it");
    if (!S_ISREG(status.st_mode))
        throw FileError("it is a pipe or a device; save its content to a file first");
    size_ = status.st_size;
}

ByteSource::ByteSource(std::span<const std::byte> content) : size_(std::ssize(content)), memory_(asText(content)) {}

void ByteSource::require(Index offset, Index count) const {
    if (count > size_ - offset)
        throw FileError("the file is truncated: it ends after {} of {} bytes", size_, offset + count);
}

void ByteSource::read(Index offset, std::span<std::byte> into) const {
    require(offset, std::ssize(into));
    if (!file_) {
        std::copy_n(memory_.data() + offset, into.size(), reinterpret_cast<char*>(into.data()));
        return;
    }
    constexpr Index piece = Index{8} << 20;
    parallelFor(std::ssize(into), piece, [&](Index begin, Index end) {
        while (begin < end) {
            const Index count = checkedCall(::pread(file_->number(), &into[begin], end - begin, offset + begin));
            if (count == 0)
                throw FileError("the file was truncated while it was being read");
            begin += count;
        }
    });
}

std::string ByteSource::text(Index offset, Index count) const {
    require(offset, count);
    std::string result(count, '\0');
    read(offset, std::as_writable_bytes(std::span(result)));
    return result;
}

std::string_view ByteSource::whole() {
    if (file_ && memory_.empty()) {
        loaded_.emplace(DType::UInt8, Shape{size_});
        read(0, loaded_->bytes());
        memory_ = asText(loaded_->bytes());
    }
    return memory_;
}

} // namespace rangelens
