#include "core/audit/pairing.h"

#include "core/io/readers.h"
#include "core/program/evaluator/wording.h"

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

/// Also without a second extension, as in `1.jpg.png`.
std::string stemOf(const std::string& name) {
    fs::path stem = fs::path(name).replace_extension();
    if (std::ranges::contains(readableExtensions(), extensionOf(stem.string())))
        stem.replace_extension();
    return stem.string();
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

std::vector<SampleFiles> pairedByStem(const std::vector<std::string>& images, const std::vector<std::string>& masks) {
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

constexpr std::string_view nameSeparators = "_-. ";

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// The `img_` of `img_12`, or the `img` of `img12`.
std::string firstWordOf(const std::string& stem) {
    const std::size_t end = stem.find_first_of("_-. 0123456789");
    const std::size_t rest = end == 0 ? std::string::npos : stem.find_first_not_of(nameSeparators, end);
    return rest == std::string::npos ? "" : stem.substr(0, rest);
}

/// The `_manual1` of `21_manual1`. A number is part of the sample's name, except for nnU-Net's channel.
std::string lastWordOf(const std::string& stem, bool isImage) {
    const std::size_t start = stem.find_last_of(nameSeparators);
    std::string word = start == std::string::npos || start == 0 ? "" : stem.substr(start);
    const bool isNumber = word.size() > 1 && std::ranges::all_of(word.substr(1), isDigit);
    const bool isChannel = isImage && word.size() == 5 && word.starts_with("_000");
    return isNumber && !isChannel ? "" : word;
}

/// What is left of each name without the words at either end that most of them share.
std::vector<std::string> coresOf(const std::vector<std::string>& names, bool areImages) {
    std::vector<std::string> cores;
    cores.reserve(names.size());
    for (const std::string& name : names)
        cores.push_back(fs::path(stemOf(name)).filename().string());
    const auto strip = [&](const auto& wordOf, bool isFirst) {
        std::map<std::string, std::size_t> uses;
        for (const std::string& core : cores)
            ++uses[wordOf(core)];
        const bool areChannels = !isFirst &&
                                 std::ranges::all_of(uses, [](auto& use) { return use.first.starts_with("_000"); }) &&
                                 uses.contains("_0000");
        bool stripped = false;
        for (std::string& core : cores) {
            if (const std::string word = wordOf(core);
                !word.empty() && (areChannels || 2 * uses[word] > cores.size())) {
                core.erase(isFirst ? 0 : core.size() - word.size(), word.size());
                stripped = true;
            }
        }
        return stripped;
    };
    while (strip([&](const std::string& core) { return lastWordOf(core, areImages); }, false) ||
           strip(firstWordOf, true)) {
    }
    return cores;
}

/// Its folders, but for those such as `images` and `masks`.
std::string placeOf(const std::string& name) {
    std::string place;
    for (const fs::path& folder : fs::path(name).parent_path())
        if (!suggestsMask(folder.string()) && !suggestsImage(folder.string()))
            place += folder.string() + '/';
    return place;
}

/// Empty if that would leave two masks with one name.
std::vector<SampleFiles> pairedByCore(const std::vector<std::string>& images, const std::vector<std::string>& masks,
                                      bool heedsFolders) {
    const std::vector<std::string> imageCores = coresOf(images, true);
    const std::vector<std::string> maskCores = coresOf(masks, false);
    std::map<std::string, std::size_t> byCore;
    for (std::size_t i = 0; i < masks.size(); ++i)
        if (!byCore.emplace((heedsFolders ? placeOf(masks[i]) : "") + maskCores[i], i).second)
            return {};
    std::vector<SampleFiles> samples;
    std::vector<bool> isUsed(masks.size());
    for (std::size_t i = 0; i < images.size(); ++i) {
        const auto found = byCore.find((heedsFolders ? placeOf(images[i]) : "") + imageCores[i]);
        samples.push_back({images[i], found != byCore.end() ? masks[found->second] : ""});
        if (found != byCore.end())
            isUsed[found->second] = true;
    }
    for (std::size_t i = 0; i < masks.size(); ++i)
        if (!isUsed[i])
            samples.push_back({"", masks[i]});
    return samples;
}

bool hasPair(const std::vector<SampleFiles>& samples) {
    return std::ranges::any_of(samples, [](auto& files) { return !files.image.empty() && !files.mask.empty(); });
}

} // namespace

std::string extensionOf(const std::string& name) {
    return inLowerCase(fs::path(name).extension().string());
}

std::vector<SampleFiles> pairByName(const std::vector<std::string>& images, const std::vector<std::string>& masks) {
    std::vector<SampleFiles> samples = pairedByStem(images, masks);
    for (const bool heedsFolders : {true, false})
        if (!hasPair(samples))
            samples = pairedByCore(images, masks, heedsFolders);
    return hasPair(samples) ? samples : std::vector<SampleFiles>{};
}

std::vector<std::string> extractMasks(std::vector<std::string>& names) {
    const auto isJpeg = [](const std::string& name) {
        return extensionOf(name) == ".jpg" || extensionOf(name) == ".jpeg";
    };
    std::set<std::string> photos;
    for (const std::string& name : names)
        if (isJpeg(name))
            photos.insert(stemOf(name));
    const auto isImage = [&](const std::string& name) {
        const fs::path path = stemOf(name);
        const std::string folder = path.parent_path().filename().string();
        const bool isNamed = withoutSuffix(name, maskSuffixes).second < maskSuffixes.size() ||
                             suggestsMask(firstWordOf(path.filename().string())) ||
                             (suggestsMask(folder) && !suggestsImage(folder));
        return !isNamed && (isJpeg(name) || !photos.contains(path.string()));
    };
    const auto rest = std::ranges::stable_partition(names, isImage);
    std::vector<std::string> masks(rest.begin(), rest.end());
    names.erase(rest.begin(), rest.end());
    return masks;
}

} // namespace rangelens
