#include "core/audit/dataset.h"

#include "core/array/error.h"
#include "core/array/listing.h"
#include "core/io/readers.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace rangelens {
namespace {

namespace fs = std::filesystem;

/// The likeliest first, for where an image has several masks, as in Cityscapes.
constexpr std::array maskSuffixes = {"_gtfine_labeltrainids",
                                     "_gtfine_labelids",
                                     "_gtcoarse_labelids",
                                     "_mask",
                                     "_masks",
                                     "_label",
                                     "_labels",
                                     "_seg",
                                     "_segmentation",
                                     "_gt",
                                     "_ann",
                                     "_anno",
                                     "_annotation",
                                     "_target",
                                     "_l",
                                     "_gtfine_instanceids",
                                     "_gtfine_color",
                                     "_gtcoarse_instanceids",
                                     "_gtcoarse_color"};
constexpr std::array imageSuffixes = {"_leftimg8bit", "_image", "_img", "_sat", "_rgb"};

std::string inLowerCase(std::string text) {
    for (char& letter : text)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 0x20) : letter;
    return text;
}

bool hasImageExtension(const fs::path& path) {
    return std::ranges::contains(readableExtensions(), inLowerCase(path.extension().string()));
}

/// Real folders come before links to folders, so that a file that can be reached both ways keeps its own name.
std::vector<std::string> imagesBelow(const fs::path& root, const fs::path& excluded, const std::stop_token& stop) {
    std::error_code error;
    if (!fs::is_directory(root, error))
        throw FileError("{} is not a folder{}", root.string(), error ? ": " + error.message() : "");
    std::set<fs::path> visited;
    if (!excluded.empty() && !fs::equivalent(root, excluded, error))
        visited.insert(fs::canonical(excluded, error));
    std::set<std::pair<bool, fs::path>> waiting = {{false, {}}};
    std::vector<std::string> names;
    while (!waiting.empty() && !stop.stop_requested()) {
        const auto [isLinked, folder] = waiting.extract(waiting.begin()).value();
        if (!visited.insert(fs::canonical(root / folder, error)).second)
            continue;
        for (fs::directory_iterator entry(root / folder, error), end; entry != end; entry.increment(error)) {
            const std::string name = entry->path().filename().string();
            if (name.starts_with('.') || name == "__MACOSX")
                continue;
            if (std::error_code unknown; entry->is_directory(unknown))
                waiting.emplace(isLinked || entry->is_symlink(unknown), folder / name);
            else if (hasImageExtension(name))
                names.push_back((folder / name).string());
        }
        // A folder that cannot be listed is reported as one unreadable file.
        if (error)
            names.push_back(folder.empty() ? "." : folder.string());
    }
    std::ranges::sort(names);
    return names;
}

std::string stemOf(const std::string& name) {
    return fs::path(name).replace_extension().string();
}

/// The name without its extension and suffix, and the suffix's place in the list, or the list's size for none.
template <std::size_t Size>
std::pair<std::string, std::size_t> withoutSuffix(const std::string& name,
                                                  const std::array<const char*, Size>& suffixes) {
    std::string stem = stemOf(name);
    std::string plain = inLowerCase(stem);
    std::replace_if(plain.begin(), plain.end(), [](char letter) { return letter == '-' || letter == '.'; }, '_');
    const auto* suffix = std::ranges::find_if(suffixes, [&](const char* text) { return plain.ends_with(text); });
    if (suffix != suffixes.end())
        stem.resize(stem.size() - std::string_view(*suffix).size());
    return {stem, suffix - suffixes.begin()};
}

std::vector<SampleFiles> paired(const std::vector<std::string>& images, const std::vector<std::string>& masks) {
    std::map<std::string, const std::string*> byStem;
    std::map<std::string, std::pair<std::size_t, const std::string*>> byBase;
    for (const std::string& mask : masks) {
        byStem.emplace(stemOf(mask), &mask);
        const auto [base, rank] = withoutSuffix(mask, maskSuffixes);
        auto& best = byBase.try_emplace(base, rank, &mask).first->second;
        best = std::min(best, {rank, &mask});
    }
    std::vector<SampleFiles> samples;
    std::set<std::string> used;
    for (const std::string& image : images) {
        const std::string stem = stemOf(image);
        const std::string* mask = byStem.contains(stem) ? byStem[stem] : nullptr;
        for (const std::string& base : {stem, withoutSuffix(image, imageSuffixes).first})
            if (const auto found = byBase.find(base); mask == nullptr && found != byBase.end())
                mask = found->second.second;
        samples.push_back({image, mask != nullptr ? *mask : ""});
        if (mask != nullptr)
            used.insert(withoutSuffix(*mask, maskSuffixes).first);
    }
    for (const auto& [base, best] : byBase)
        if (!used.contains(base))
            samples.push_back({"", *best.second});
    return samples;
}

} // namespace

Dataset findDataset(const fs::path& folder, const fs::path& maskFolder, const std::stop_token& stop) {
    const auto imagesIn = [&](const fs::path& root, const fs::path& excluded) {
        std::vector<std::string> names = imagesBelow(root, excluded, stop);
        if (names.empty())
            throw FileError("{} holds no images. It was searched, with its subfolders, for files that end in {}.",
                            root.string(), listed(readableExtensions()));
        return names;
    };
    Dataset dataset{folder, maskFolder, {}};
    std::vector<std::string> images = imagesIn(folder, maskFolder);
    if (maskFolder.empty()) {
        for (std::string& image : images)
            dataset.samples.push_back({std::move(image), ""});
        return dataset;
    }
    std::vector<std::string> masks = imagesIn(maskFolder, folder);
    if (fs::equivalent(folder, maskFolder)) {
        const auto isMask = [](const std::string& name) {
            return withoutSuffix(name, maskSuffixes).second < maskSuffixes.size();
        };
        std::erase_if(images, isMask);
        std::erase_if(masks, [&](const std::string& name) { return !isMask(name); });
    }
    dataset.samples = paired(images, masks);
    if (std::ranges::none_of(dataset.samples, [](auto& files) { return !files.image.empty() && !files.mask.empty(); }))
        throw FileError("no image in {} has a mask in {}. A mask must have the same relative path, with any extension "
                        "and perhaps a suffix such as _mask.{}",
                        folder.string(), maskFolder.string(),
                        images.empty() || masks.empty()
                            ? ""
                            : fmt::format(" The first of each are {} and {}.", images.front(), masks.front()));
    return dataset;
}

} // namespace rangelens
