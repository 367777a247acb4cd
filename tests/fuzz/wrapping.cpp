#include "tests/fuzz/wrapping.h"

#include "core/io/arrays/zip_archive.h"
#include "core/io/bytes.h"
#include "core/io/inflate.h"
#include "core/io/png/png_chunks.h"
#include "tests/fuzz/harness.h"

#include <algorithm>

#include <zlib.h>

namespace rangelens {
namespace {

constexpr std::string_view memberMark = "\n== ";
constexpr Index mostUnpacked = 1 << 16;

std::string littleBytes(std::uint64_t number, int count) {
    std::string bytes;
    for (; count-- > 0; number >>= 8)
        bytes += static_cast<char>(number);
    return bytes;
}

std::string bigBytes(std::uint64_t number) {
    const std::string bytes = littleBytes(number, 4);
    return {bytes.rbegin(), bytes.rend()};
}

std::uint64_t checksumOf(const std::string& bytes) {
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string compressed(const std::string& bytes) {
    uLongf size = compressBound(bytes.size());
    std::string stream(size, '\0');
    compress2(reinterpret_cast<Bytef*>(stream.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
              bytes.size(), Z_NO_COMPRESSION);
    return stream.substr(0, size);
}

std::string inflated(const std::string& stream) {
    std::string bytes(mostUnpacked, '\0');
    return bytes.substr(0, inflateInto(stream, std::as_writable_bytes(std::span(bytes))).size);
}

/// Converts the chunks of one type into another. What follows the last whole chunk stays.
std::string withChunksConverted(std::string_view file, std::string_view from, std::string_view to,
                                std::string (*convert)(const std::string&)) {
    constexpr std::size_t frameSize = 12;
    if (!file.starts_with(pngSignature))
        return std::string(file);
    std::string result(pngSignature);
    file.remove_prefix(pngSignature.size());
    while (file.size() >= frameSize && bigEndian(file.substr(0, 4)) <= file.size() - frameSize) {
        std::string chunk(file.substr(4, std::size_t{bigEndian(file.substr(0, 4))} + 4));
        file.remove_prefix(chunk.size() + 8);
        if (chunk.starts_with(from))
            chunk = std::string(to) + convert(chunk.substr(4));
        result += bigBytes(chunk.size() - 4) + chunk + bigBytes(checksumOf(chunk));
    }
    return result.append(file);
}

} // namespace

ZipMembers unzipped(std::string_view archive) {
    const ByteSource source(std::as_bytes(std::span(archive)));
    ZipArchive zip(source, ZipArchive::Checksums::MayBeZero);
    ZipMembers members;
    for (const std::string& name : zip.names())
        members.emplace_back(name, zip.text(source, name, mostUnpacked));
    return members;
}

std::string zipped(const ZipMembers& members) {
    std::string archive;
    std::string directory;
    for (const auto& [name, content] : members) {
        const std::string size = littleBytes(content.size(), 4);
        const std::string fields = fmt::format("{}{}{}{}{}", littleBytes(20, 10), littleBytes(checksumOf(content), 4),
                                               size, size, littleBytes(name.size(), 4));
        directory += fmt::format("PK\1\2{}{}{}{}{}", littleBytes(20, 2), fields, littleBytes(0, 10),
                                 littleBytes(archive.size(), 4), name);
        archive.append(zipMagic).append(fields).append(name).append(content);
    }
    const std::string count = littleBytes(members.size(), 2);
    return archive + directory + "PK\5\6" + littleBytes(0, 4) + count + count + littleBytes(directory.size(), 4) +
           littleBytes(archive.size(), 6);
}

std::string unwrapZip(std::string_view archive) {
    std::string input;
    for (const auto& [name, content] : unzipped(archive))
        input += fmt::format("{}{}\n{}", memberMark, name, content);
    return input;
}

std::string wrapZip(std::string_view input) {
    if (!input.starts_with(memberMark))
        return std::string(input);
    ZipMembers members;
    for (const std::string& part : splitAt(input.substr(memberMark.size()), memberMark))
        members.emplace_back(part.substr(0, part.find('\n')), part.substr(part.find('\n') + 1));
    return zipped(members);
}

std::string unwrapPng(std::string_view file) {
    return withChunksConverted(file, "IDAT", "ROWS", inflated);
}

std::string wrapPng(std::string_view input) {
    return withChunksConverted(input, "ROWS", "IDAT", compressed);
}

} // namespace rangelens
