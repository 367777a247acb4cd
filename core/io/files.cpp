#include "core/io/files.h"

#include "core/array/error.h"
#include "core/io/descriptor.h"
#include "core/io/readers.h"

#include <array>
#include <fstream>
#include <memory>
#include <random>

#include <sys/stat.h>

namespace rangelens {
namespace {

namespace fs = std::filesystem;
using Parts = std::initializer_list<std::span<const std::byte>>;

void writeParts(const Descriptor& file, Parts parts) {
    for (std::span<const std::byte> part : parts)
        while (!part.empty())
            part = part.subspan(checkedCall(::write(file.number(), part.data(), part.size())));
}

/// A file with no name vanishes with the process that writes it. Null where the file system has none, as on NFS.
std::unique_ptr<Descriptor> namelessFileIn(const fs::path& folder) {
    try {
        return fs::exists("/proc/self/fd") ? std::make_unique<Descriptor>(folder, O_WRONLY | O_TMPFILE) : nullptr;
    } catch (const std::system_error&) {
        return nullptr;
    }
}

void replaceFile(const fs::path& target, const fs::file_status& status, Parts parts) {
    // Renaming asks only the folder for permission.
    if (fs::exists(status))
        checkedCall(::faccessat(AT_FDCWD, target.c_str(), W_OK, AT_EACCESS));
    const fs::path temporary = target.parent_path() / fmt::format(".rangelens-{:08x}.tmp", std::random_device()());
    std::unique_ptr<Descriptor> file = namelessFileIn(target.parent_path());
    const bool isNameless = file != nullptr;
    if (!isNameless)
        file = std::make_unique<Descriptor>(temporary, O_WRONLY | O_CREAT | O_EXCL);
    try {
        if (fs::exists(status))
            checkedCall(::fchmod(file->number(), static_cast<mode_t>(status.permissions())));
        writeParts(*file, parts);
        checkedCall(::fsync(file->number()));
        if (isNameless)
            checkedCall(::linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", file->number()).c_str(), AT_FDCWD,
                                 temporary.c_str(), AT_SYMLINK_FOLLOW));
        fs::rename(temporary, target);
    } catch (const std::system_error&) {
        ::unlink(temporary.c_str());
        throw;
    }
}

} // namespace

void writePartsAtomically(const fs::path& path, Parts parts) {
    try {
        const fs::file_status status = fs::status(path);
        // Renaming would put a file in the place of a device such as /dev/stdout, or of a link instead of its target.
        if (fs::exists(status) && !fs::is_regular_file(status))
            writeParts(Descriptor(path, O_WRONLY), parts);
        else
            replaceFile(fs::weakly_canonical(fs::absolute(path)), status, parts);
    } catch (const std::system_error& error) {
        throw FileError("Cannot write {}: {}", path.string(), error.code().message());
    }
}

void writeAtomically(const fs::path& path, std::span<const std::byte> content) {
    writePartsAtomically(path, {content});
}

void checkMayReplace(const fs::path& path, std::string_view format) {
    std::error_code error;
    if (!fs::is_regular_file(path, error) || fs::is_empty(path, error))
        return;
    std::ifstream file(path, std::ios::binary);
    std::string start(512, '\0');
    start.resize(file.read(start.data(), std::ssize(start)).gcount());
    const Reader* reader = readerRecognising(start);
    const std::string extension = path.extension();
    const bool isNamedSo = extension.size() > 1 && ::strcasecmp(&extension[1], std::string(format).c_str()) == 0;
    const bool isOwnReport =
        start.starts_with(format == "CSV" ? "file,mask," : "<!doctype html") && (format == "CSV" || format == "HTML");
    const bool isOfFormat = reader != nullptr ? reader->format == format : isNamedSo || isOwnReport;
    if (!isOfFormat)
        throw FileError("{}: writing it would overwrite a file that is no {} file; choose another name", path.string(),
                        format);
}

std::string readText(const fs::path& path) {
    constexpr std::size_t maxMebibytes = 64;
    try {
        const Descriptor file(path, O_RDONLY);
        std::string text;
        std::array<char, 1 << 16> piece;
        while (const auto count = checkedCall(::read(file.number(), piece.data(), piece.size()))) {
            text.append(piece.data(), count);
            if (text.size() > maxMebibytes << 20)
                throw FileError("Cannot read {}: it is over {} MiB, too large for text", path.string(), maxMebibytes);
        }
        return text;
    } catch (const std::system_error& error) {
        throw FileError("Cannot read {}: {}", path.string(), error.code().message());
    }
}

} // namespace rangelens
