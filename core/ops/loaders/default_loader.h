#pragma once

#include <string>
#include <string_view>

namespace rangelens {

class InputFile;

struct DefaultLoader {
    /// The full name: "PIL.Image.open", "numpy.load".
    std::string operation;
    /// What a user would write: `np.load(path)['image']`.
    std::string code;
};

/// How Python would usually load the file, and pick `entry` from it. An empty entry stands for a container's first.
DefaultLoader defaultLoaderFor(const InputFile& file, std::string_view entry);

} // namespace rangelens
