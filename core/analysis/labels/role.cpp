#include "core/analysis/labels/role.h"

#include "core/analysis/comparison.h"
#include "core/array/error.h"
#include "core/io/recording.h"
#include "core/program/evaluator/wording.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace rangelens {
namespace {

/// The share of a mask's pixels that equal their neighbour. A name such as `mask` lowers it, for finely drawn labels.
constexpr double leastFlatPixels = 0.75;
constexpr double leastFlatPixelsIfNamed = 0.6;
/// The share of its values that come in stretches. Anti-aliased drawings have many that do not.
constexpr double leastFlatValues = 0.85;
/// A smooth ramp is flat too, but has more levels than a dataset has classes.
constexpr std::size_t mostGreyClasses = 48;
constexpr std::size_t mostColourClasses = 24;

struct Flatness {
    /// The share of pixels that equal their left neighbour.
    double pixels = 0;
    /// The share of distinct values that mostly come in stretches, which those on a softened edge do not.
    double values = 0;
    std::size_t distinct = 0;
};

/// A few whole rows from all over the first image, as rows, columns, channels.
Array someRowsOf(Value value) {
    while (const std::optional<int> batch = value.meaning.axis('N'))
        value = value.selected(*batch, 0);
    if (!value.meaning.channelAxis())
        value = value.withNewAxis(value.ndim());
    const Array pixels =
        value.array.permuted({*value.meaning.axis('H'), *value.meaning.axis('W'), *value.meaning.channelAxis()});
    constexpr Index pixelsToRead = 1 << 15;
    const Index step = std::max<Index>(pixels.dim(0) * pixels.dim(1) / pixelsToRead, 1);
    return pixels.sliced(0, {std::min(step / 2, pixels.dim(0) - 1), std::max<Index>(pixels.dim(0) / step, 1), step});
}

/// Empty if the values are not whole, or too many to be labels.
std::optional<Flatness> flatnessOf(const Array& rows) {
    constexpr std::size_t mostLabels = 300;
    struct Uses {
        Index all = 0;
        Index repeats = 0;
    };
    std::map<double, Uses> uses;
    const Index channels = rows.dim(2);
    for (Index y = 0; y < rows.dim(0); ++y) {
        const std::vector<double> numbers = rows.selected(0, y).toDoubles();
        auto previous = uses.end();
        for (auto pixel = numbers.begin(); pixel != numbers.end(); pixel += channels) {
            double key = 0;
            std::for_each_n(pixel, channels, [&](double number) { key = key * 1024 + number; });
            const bool repeats = previous != uses.end() && previous->first == key;
            if (key != std::floor(key) || uses.size() > mostLabels)
                return std::nullopt;
            previous = repeats ? previous : uses.try_emplace(key).first;
            ++previous->second.all;
            previous->second.repeats += repeats ? 1 : 0;
        }
    }
    Flatness flatness{.distinct = uses.size()};
    for (const auto& [value, use] : uses) {
        flatness.pixels += static_cast<double>(use.repeats) / static_cast<double>(rows.dim(0) * rows.dim(1));
        flatness.values += (3 * use.repeats >= use.all ? 1.0 : 0.0) / static_cast<double>(uses.size());
    }
    return flatness;
}

bool isNamedAsMask(const InputFile& file, std::string_view entry) {
    const std::filesystem::path path = file.name();
    const std::string folder = path.parent_path().filename().string();
    // A folder such as `segmentation` holds the photos too.
    const bool inMaskFolder =
        suggestsMask(folder) && !folder.contains("egment") && !suggestsImage(path.stem().string());
    return entry.empty() ? suggestsMask(path.stem().string()) || inMaskFolder : suggestsMask(entry);
}

} // namespace

Role guessRole(const InputFile& file, std::string_view entry) {
    try {
        const bool isNamed = isNamedAsMask(file, entry);
        if (!isNamed && file.format() == "JPEG")
            return Role::Image;
        const Recording recording = entry.empty() && isRecording(file) ? readRecording(file) : Recording{};
        if (recording.firstOf(Source::Mask) != nullptr)
            return Role::Image;
        const Value& value = recording.stages.empty() ? file.value(entry) : recording.stages.front().value;
        const Index channels = lengthAlong(value, 'C');
        if (!value.meaning.axis('H') || !value.meaning.axis('W') || value.array.size() == 0 || channels > 4)
            return Role::Image;
        const std::optional<Flatness> flatness = flatnessOf(someRowsOf(value));
        if (!flatness)
            return Role::Image;
        if (isNamed || value.dtype() == DType::Bool)
            return flatness->pixels > leastFlatPixelsIfNamed || flatness->distinct <= 2 ? Role::Mask : Role::Image;
        const bool isFlat = flatness->pixels > leastFlatPixels && flatness->values > leastFlatValues;
        const std::size_t mostClasses = channels == 1 ? mostGreyClasses : mostColourClasses;
        return isFlat && flatness->distinct > 1 && flatness->distinct <= mostClasses ? Role::Mask : Role::Image;
    } catch (const Refusal&) {
        return Role::Image;
    }
}

} // namespace rangelens
