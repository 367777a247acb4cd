#include "core/io/zip_archive.h"

#include "core/array/error.h"
#include "core/io/shared_library.h"

#include <algorithm>

#include <zip.h>

#define LIBZIP(name) RANGELENS_FUNCTION_IN(Codec::Zip, name)

namespace rangelens {

/// Lets libzip read from a ByteSource.
struct ZipArchive::Cursor {
    const ByteSource* source = nullptr;
    Index size = 0;
    Index position = 0;

    Index read(std::byte* into, Index count) noexcept {
        try {
            count = std::min(count, size - position);
            source->read(position, std::span(into, count));
            position += count;
            return count;
        } catch (const std::exception&) {
            return -1;
        }
    }

    Index seek(void* arguments, zip_uint64_t length) {
        const Index target = LIBZIP(zip_source_seek_compute_offset)(position, size, arguments, length, nullptr);
        if (target < 0)
            return -1;
        position = target;
        return 0;
    }

    static zip_int64_t obey(void* self, void* data, zip_uint64_t length, zip_source_cmd_t command) {
        Cursor& cursor = *static_cast<Cursor*>(self);
        switch (command) {
        case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
        case ZIP_SOURCE_READ: return cursor.read(static_cast<std::byte*>(data), static_cast<Index>(length));
        case ZIP_SOURCE_SEEK: return cursor.seek(data, length);
        case ZIP_SOURCE_TELL: return cursor.position;
        case ZIP_SOURCE_STAT:
            static_cast<zip_stat_t*>(data)->size = cursor.size;
            static_cast<zip_stat_t*>(data)->valid |= ZIP_STAT_SIZE;
            return sizeof(zip_stat_t);
        case ZIP_SOURCE_ERROR:
            static_cast<int*>(data)[0] = ZIP_ER_READ;
            static_cast<int*>(data)[1] = 0;
            return 2 * sizeof(int);
        default: return 0;
        }
    }
};

ZipArchive::ZipArchive(const ByteSource& source) : cursor_(std::make_unique<Cursor>(Cursor{&source, source.size()})) {
    zip_source_t* const input = LIBZIP(zip_source_function_create)(Cursor::obey, cursor_.get(), nullptr);
    archive_ = LIBZIP(zip_open_from_source)(input, ZIP_RDONLY, nullptr);
    if (archive_ == nullptr) {
        LIBZIP(zip_source_free)(input);
        throw FileError("the zip archive is truncated or damaged: its directory cannot be read");
    }
}

ZipArchive::~ZipArchive() {
    LIBZIP(zip_discard)(archive_);
}

std::vector<std::string> ZipArchive::names() const {
    std::vector<std::string> result;
    for (Index i = 0; i < LIBZIP(zip_get_num_entries)(archive_, 0); ++i)
        if (const char* name = LIBZIP(zip_get_name)(archive_, i, 0))
            result.emplace_back(name);
    return result;
}

Index ZipArchive::sizeOf(const std::string& name) const {
    constexpr zip_uint64_t bestDeflateRatio = 1032;
    zip_stat_t status = {};
    if (LIBZIP(zip_stat)(archive_, name.c_str(), 0, &status) != 0)
        throw FileError("the archive lacks {}", name);
    if (status.size / bestDeflateRatio > static_cast<zip_uint64_t>(cursor_->size))
        throw FileError("the size of {} is damaged", name);
    return static_cast<Index>(status.size);
}

void ZipArchive::require(const std::string& name, Index count) const {
    if (count > sizeOf(name))
        throw FileError("{} is truncated: it ends after {} of {} bytes", name, sizeOf(name), count);
}

void ZipArchive::read(const ByteSource& source, const std::string& name, Index offset, std::span<std::byte> into) {
    cursor_->source = &source;
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> member(LIBZIP(zip_fopen)(archive_, name.c_str(), 0),
                                                                   LIBZIP(zip_fclose));
    if (!member)
        throw FileError("{} cannot be unpacked: {}", name, LIBZIP(zip_strerror)(archive_));
    const auto readFully = [&](std::span<std::byte> part) {
        return LIBZIP(zip_fread)(member.get(), part.data(), part.size()) == std::ssize(part);
    };
    std::vector<std::byte> skipped(offset);
    // The checksum is tested on reading past the end.
    std::byte beyond = {};
    if (!readFully(skipped) || !readFully(into) || LIBZIP(zip_fread)(member.get(), &beyond, 1) < 0)
        throw FileError("{} is damaged", name);
}

std::string ZipArchive::text(const ByteSource& source, const std::string& name, Index longest) {
    std::string result(std::min(sizeOf(name), longest), '\0');
    read(source, name, 0, std::as_writable_bytes(std::span(result)));
    return result;
}

} // namespace rangelens
