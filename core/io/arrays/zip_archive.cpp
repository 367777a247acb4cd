#include "core/io/arrays/zip_archive.h"

#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/array/parallel.h"
#include "core/io/bytes.h"
#include "core/io/inflate.h"

#include <algorithm>
#include <utility>

#include <libdeflate.h>
#include <zip.h>
#include <zlib.h>

namespace rangelens {

namespace {

using ZipMember = std::unique_ptr<zip_file_t, int (*)(zip_file_t*)>;

ZipMember openZipMember(zip* archive, const std::string& name, zip_flags_t flags) {
    ZipMember member(zip_fopen(archive, name.c_str(), flags), zip_fclose);
    if (!member)
        throw FileError("{} cannot be unpacked: {}", name, zip_strerror(archive));
    return member;
}

zip_stat_t statusOfZipMember(zip* archive, const std::string& name) {
    zip_stat_t status = {};
    if (zip_stat(archive, name.c_str(), 0, &status) != 0)
        throw FileError("the archive lacks {}", name);
    return status;
}

/// Goes on from `checksum`, on all cores.
std::uint32_t zipChecksum(std::uint32_t checksum, std::span<const std::byte> bytes) {
    constexpr Index piece = Index{4} << 20;
    const auto lengthOf = [&](Index i) { return std::min(piece, std::ssize(bytes) - i * piece); };
    std::vector<std::uint32_t> pieces((bytes.size() + piece - 1) / piece);
    parallelFor(std::ssize(pieces), 1, [&](Index first, Index last) {
        for (Index i = first; i < last; ++i)
            pieces[i] = libdeflate_crc32(0, &bytes[i * piece], lengthOf(i));
    });
    for (Index i = 0; i < std::ssize(pieces); ++i)
        checksum = crc32_combine(checksum, pieces[i], lengthOf(i));
    return checksum;
}

} // namespace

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
        const Index target = zip_source_seek_compute_offset(position, size, arguments, length, nullptr);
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

ZipArchive::ZipArchive(const ByteSource& source, Checksums checksums)
    : cursor_(std::make_unique<Cursor>(Cursor{&source, source.size()})), checksums_(checksums) {
    zip_source_t* const input = zip_source_function_create(Cursor::obey, cursor_.get(), nullptr);
    archive_ = zip_open_from_source(input, ZIP_RDONLY, nullptr);
    if (archive_ == nullptr) {
        zip_source_free(input);
        throw FileError("the zip archive is truncated or damaged: its directory cannot be read");
    }
}

ZipArchive::~ZipArchive() {
    zip_discard(archive_);
}

std::vector<std::string> ZipArchive::names() const {
    std::vector<std::string> result;
    for (Index i = 0; i < zip_get_num_entries(archive_, 0); ++i)
        if (const char* name = zip_get_name(archive_, i, 0))
            result.emplace_back(name);
    return result;
}

Index ZipArchive::sizeOf(const std::string& name) const {
    constexpr zip_uint64_t bestDeflateRatio = 1032;
    const zip_stat_t status = statusOfZipMember(archive_, name);
    if (status.size / bestDeflateRatio > static_cast<zip_uint64_t>(cursor_->size))
        throw FileError("the size of {} is damaged", name);
    return static_cast<Index>(status.size);
}

void ZipArchive::require(const std::string& name, Index count) const {
    if (count > sizeOf(name))
        throw FileError("{} is truncated: it ends after {} of {} bytes", name, sizeOf(name), count);
}

/// Several times faster than libzip, which copies in small pieces and leaves checksums and inflating to zlib.
bool ZipArchive::readToEnd(const ByteSource& source, const std::string& name, Index offset, std::span<std::byte> into) {
    const zip_stat_t status = statusOfZipMember(archive_, name);
    const Index size = offset + std::ssize(into);
    const bool isStored = status.comp_method == ZIP_CM_STORE;
    // Inflating at once takes up to three times the memory.
    const bool inflates = status.comp_method == ZIP_CM_DEFLATE && size <= memoryLimit() / 16;
    if (into.empty() || std::cmp_not_equal(size, status.size) || status.encryption_method != ZIP_EM_NONE ||
        (!isStored && !inflates) || std::cmp_greater(status.comp_size, source.size()))
        return false;
    // libzip does not tell where the data starts, but asking it for one byte shows that.
    std::byte first = {};
    if (zip_fread(openZipMember(archive_, name, ZIP_FL_COMPRESSED).get(), &first, 1) != 1)
        return false;
    const Index start = cursor_->position - 1;
    const ArrayBuilder front(DType::UInt8, {isStored ? offset : size});
    if (isStored) {
        source.read(start, front.bytes());
        source.read(start + offset, into);
    } else {
        const ArrayBuilder packed(DType::UInt8, {static_cast<Index>(status.comp_size)});
        source.read(start, packed.bytes());
        if (!inflatesRawExactly(asText(packed.bytes()), front.bytes()))
            return false;
        std::ranges::copy(front.bytes().subspan(offset), into.begin());
    }
    const bool isChecked = status.crc != 0 || checksums_ == Checksums::Required;
    if (isChecked && status.crc != zipChecksum(zipChecksum(0, front.bytes().first(offset)), into))
        throw FileError("{} is damaged", name);
    return true;
}

void ZipArchive::read(const ByteSource& source, const std::string& name, Index offset, std::span<std::byte> into) {
    cursor_->source = &source;
    if (readToEnd(source, name, offset, into))
        return;
    const ZipMember member = openZipMember(archive_, name, 0);
    const auto readFully = [&](std::span<std::byte> part) {
        return zip_fread(member.get(), part.data(), part.size()) == std::ssize(part);
    };
    std::vector<std::byte> skipped(offset);
    // The checksum is tested on reading past the end.
    std::byte beyond = {};
    if (!readFully(skipped) || !readFully(into) || zip_fread(member.get(), &beyond, 1) < 0)
        throw FileError("{} is damaged", name);
}

std::string ZipArchive::text(const ByteSource& source, const std::string& name, Index longest) {
    std::string result(std::min(sizeOf(name), longest), '\0');
    read(source, name, 0, std::as_writable_bytes(std::span(result)));
    return result;
}

} // namespace rangelens
