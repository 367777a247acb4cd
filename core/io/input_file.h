#pragma once

#include "core/array/value.h"

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace rangelens {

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

    /// Told from the content, never from the extension: "PNG", "JPEG", "NPY".
    std::string_view format() const;
    /// What `Image.open` or `np.load` gives.
    const Value& value() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace rangelens
