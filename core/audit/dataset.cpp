#include "core/audit/dataset.h"

#include "core/analysis/labels/role.h"
#include "core/array/error.h"
#include "core/array/listing.h"
#include "core/audit/pairing.h"
#include "core/io/readers.h"

#include <algorithm>
#include <array>
#include <set>

namespace rangelens {
namespace {

namespace fs = std::filesystem;

constexpr std::array noteExtensions = {".txt",  ".md",    ".rst",  ".json", ".jsonl", ".xml",  ".csv",  ".tsv",
                                       ".yaml", ".yml",   ".toml", ".ini",  ".cfg",   ".log",  ".html", ".pdf",
                                       ".py",   ".ipynb", ".sh",   ".db",   ".cache", ".names"};

bool isNamedAsNote(const std::string& name) {
    return name.starts_with("README") || name.starts_with("LICEN");
}

/// Python's libraries read these as pictures.
bool isUnreadFormat(const std::string& name) {
    constexpr std::array extensions = {".heic", ".heif", ".avif", ".jp2", ".j2k",  ".jxl", ".exr", ".hdr",
                                       ".tga",  ".pcx",  ".ico",  ".psd", ".dcm",  ".nii", ".mha", ".mhd",
                                       ".nrrd", ".h5",   ".hdf5", ".mat", ".fits", ".svs", ".dng"};
    const std::string extension = extensionOf(name);
    return std::ranges::contains(extensions, extension == ".gz" ? extensionOf(fs::path(name).stem()) : extension);
}

void sortOutFile(const std::string& path, std::vector<std::string>& images, Dataset& dataset) {
    const std::string extension = extensionOf(path);
    if (std::ranges::contains(readableExtensions(), extension))
        images.push_back(path);
    else if (!std::ranges::contains(noteExtensions, extension) && !isNamedAsNote(fs::path(path).filename()))
        (isUnreadFormat(path) ? dataset.unreadFormats : dataset.unknownKinds).push_back(path);
}

/// Real folders come before links to folders, so that a file that can be reached both ways keeps its own name.
std::vector<std::string> imagesBelow(const fs::path& root, const fs::path& excluded, Dataset& dataset,
                                     const std::stop_token& stop) {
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
            else
                sortOutFile((folder / name).string(), names, dataset);
        }
        // A folder that cannot be listed is reported as one unreadable file.
        if (error)
            names.push_back(folder.empty() ? "." : folder.string());
    }
    std::ranges::sort(names);
    return names;
}

/// A name such as `_l` or `annual` can mislead, so the pixels of a few have to agree.
bool lookLikeMasks(const fs::path& folder, const std::vector<std::string>& names) {
    const std::size_t votes = std::min<std::size_t>(names.size(), 3);
    std::size_t masks = 0;
    for (std::size_t i = 0; i < votes; ++i)
        masks += guessRole(InputFile(folder / names[i * names.size() / votes])).role == Role::Mask ? 1 : 0;
    return 2 * masks > votes;
}

/// Masks must not be pooled with the images. They are paired if every image has one, and else left out.
void sortOutMasks(Dataset& dataset, std::vector<std::string>& names) {
    std::vector<std::string> images = names;
    std::vector<std::string> masks = extractMasks(images);
    if (images.empty() || !lookLikeMasks(dataset.folder, masks) || lookLikeMasks(dataset.folder, images))
        return;
    std::vector<SampleFiles> pairs = pairByName(images, masks);
    if (pairs.empty() || std::ranges::any_of(pairs, [](auto& files) { return files.mask.empty(); })) {
        names = std::move(images);
        dataset.strayMasks = std::move(masks);
        return;
    }
    names.clear();
    dataset.maskFolder = dataset.folder;
    dataset.samples = std::move(pairs);
}

} // namespace

bool Dataset::isPartlyLabelled() const {
    constexpr std::ptrdiff_t fewest = 3;
    const auto unlabelled = std::ranges::count_if(samples, [](auto& files) { return files.mask.empty(); });
    return unlabelled >= fewest && 4 * unlabelled >= std::ssize(samples) &&
           std::ranges::none_of(samples, [](auto& files) { return files.image.empty(); });
}

Dataset findDataset(const fs::path& folder, const fs::path& maskFolder, const std::stop_token& stop, bool isOfOneRole) {
    Dataset dataset{folder, maskFolder, {}};
    const auto imagesIn = [&](const fs::path& root, const fs::path& excluded) {
        std::vector<std::string> names = imagesBelow(root, excluded, dataset, stop);
        std::ranges::sort(dataset.unreadFormats);
        std::ranges::sort(dataset.unknownKinds);
        if (names.empty())
            throw FileError("{} holds no images. It was searched, with its subfolders, for files that end in {}.",
                            root.string(), listed(readableExtensions()));
        return names;
    };
    std::vector<std::string> images = imagesIn(folder, maskFolder);
    if (maskFolder.empty()) {
        if (!isOfOneRole)
            sortOutMasks(dataset, images);
        for (std::string& image : images)
            dataset.samples.push_back({std::move(image), ""});
        return dataset;
    }
    std::error_code missing;
    const std::vector<std::string> masks =
        fs::equivalent(folder, maskFolder, missing) ? extractMasks(images) : imagesIn(maskFolder, folder);
    dataset.samples = pairByName(images, masks);
    if (dataset.samples.empty())
        throw FileError("no image in {} has a mask in {}. A mask must have its image's name, but for the extension and "
                        "a word that all masks share, such as _mask.{}",
                        folder.string(), maskFolder.string(),
                        images.empty() || masks.empty()
                            ? ""
                            : fmt::format(" The first of each are {} and {}.", images.front(), masks.front()));
    return dataset;
}

} // namespace rangelens
