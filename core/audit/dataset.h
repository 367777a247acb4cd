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

    /// What is in the folders, but is no sample. Notes and lists, such as .txt and .json files, are not even here.
    std::vector<std::string> unreadFormats = {};
    std::vector<std::string> unknownKinds = {};
    std::vector<std::string> strayMasks = {};

    bool hasMasks() const { return !maskFolder.empty(); }
    bool isUsable(const SampleFiles& files) const {
        return !hasMasks() || (!files.image.empty() && !files.mask.empty());
    }
    /// Whether every mask has its image, and so many images have no mask that it must be meant, as in VOC.
    bool isPartlyLabelled() const;
};

/// Finds the images below `folder` and pairs them with the masks. Without `maskFolder`, masks among the images are told
/// from them, unless `isOfOneRole`. Throws FileError, saying what was looked for, if there is no image or no pair.
Dataset findDataset(const std::filesystem::path& folder, const std::filesystem::path& maskFolder = {},
                    const std::stop_token& stop = {}, bool isOfOneRole = false);

} // namespace rangelens
