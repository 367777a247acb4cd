#pragma once

#include "core/array/value.h"

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace rangelens {

class ByteSource;
struct Item;

/// A file that the user chose. It is decoded when first needed and only once, however often a program runs on it. Any
/// thread may use it.
class InputFile {
public:
    explicit InputFile(std::filesystem::path path);
    /// Content with no file behind it, such as a sample or the clipboard.
    InputFile(std::string name, std::vector<std::byte> content);
    ~InputFile();

    /// For messages: the path as the user gave it, or the name.
    const std::string& name() const;
    /// Empty if there is no file behind it.
    const std::filesystem::path& path() const;

    // These throw FileError or LimitExceeded, with the file's name and the cause in the message.

    /// Told from the content, never from the extension: "PNG", "JPEG", "TIFF", "BMP", "GIF", "WebP", "PNM", "NPY",
    /// "NPZ", "safetensors" or "PT".
    std::string_view format() const;
    /// Each array's subscript as Python text, in file order: "['image']", "[0]['x']". Empty if the file is one array.
    std::vector<std::string> entries() const;
    /// The first of them that can be a picture, or else the very first.
    std::string defaultEntry() const;
    /// What the file's usual loader gives; of a container, that entry or the default one.
    const Value& value(std::string_view entry = {}) const;
    /// What another library than the usual one makes of the file.
    const Value& valueReadBy(Value (*read)(ByteSource&)) const;
    /// The size of the arrays that `value` has decoded so far.
    Index decodedBytes() const;
    /// All that the file holds, with the arrays yet to be decoded.
    const Item& content() const;

    using Decode = std::function<std::optional<Value>(std::string_view content)>;
    /// What another library makes of the file. `decode` runs once for each `variant`, and may ask for `value()`.
    std::optional<Value> decodedAs(const std::string& variant, const Decode& decode) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace rangelens
