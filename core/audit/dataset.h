#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

namespace rangelens {

/// Paths relative to their folders. In a dataset with masks, either may be empty for want of a partner.
struct SampleFiles {
    std::string image;
    std::string mask;
};

struct Dataset {
    std::filesystem::path folder;
    /// Empty if there are no masks.
    std::filesystem::path maskFolder;
    /// In the order of their names.
    std::vector<SampleFiles> samples;

    bool hasMasks() const { return !maskFolder.empty(); }
};

/// Finds the images below `folder` and pairs them with the masks. Throws FileError, saying what was looked for, if
/// there is no image or no pair.
Dataset findDataset(const std::filesystem::path& folder, const std::filesystem::path& maskFolder = {},
                    const std::stop_token& stop = {});

} // namespace rangelens
