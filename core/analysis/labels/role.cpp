#include "core/analysis/labels/role.h"

#include "core/analysis/comparison.h"
#include "core/array/error.h"
#include "core/array/label_planes.h"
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
/// A dim photo has few levels too, but passes through each on its way. Nested classes do so only for a few.
constexpr std::size_t fewestShades = 6;
constexpr double leastGentleSteps = 0.9;
/// The share of zeros that counts as a background.
constexpr double leastBackground = 0.1;
/// In pixels along a row, for a drawing on white.
constexpr double widestStroke = 8;

struct Flatness {
    /// The share of pixels that equal their left neighbour.
    double pixels = 0;
    /// The share of distinct values that mostly come in stretches, which those on a softened edge do not.
    double values = 0;
    std::size_t distinct = 0;
    /// Of the changes from one pixel to the next, the share that go to the next level up or down.
    double gentleSteps = 0;
    /// The share of pixels that are zero in every channel.
    double zeros = 0;
    double commonest = 0;
    /// How many pixels wide the stretches of all other values are, on average.
    double width = 0;
};

/// A few whole rows from all over the first image, as rows, columns, channels.
Array someRowsOf(Value value) {
    while (const std::optional<int> batch = value.meaning.axis('N'))
        value = value.selected(*batch, value.array.dim(*batch) / 2);
    if (!value.meaning.channelAxis())
        value = value.withNewAxis(value.ndim());
    const Array pixels =
        value.array.permuted({*value.meaning.axis('H'), *value.meaning.axis('W'), *value.meaning.channelAxis()});
    constexpr Index pixelsToRead = 1 << 15;
    const Index step = std::max<Index>(pixels.dim(0) * pixels.dim(1) / pixelsToRead, 1);
    return pixels.sliced(0, {std::min(step / 2, pixels.dim(0) - 1), std::max<Index>(pixels.dim(0) / step, 1), step});
}

bool areAdjacentLevels(double one, double other) {
    return std::abs(one - other) <= 1;
}

/// Empty if the values are not whole, or too many to be labels.
std::optional<Flatness> flatnessOf(const Array& rows) {
    const std::size_t mostLabels = rows.dim(2) == 1 && rows.dtype() != DType::UInt8 ? 4000 : 300;
    struct Uses {
        Index all = 0;
        Index repeats = 0;
    };
    std::map<double, Uses> uses;
    const Index channels = rows.dim(2);
    Index steps = 0;
    Index gentleSteps = 0;
    for (Index y = 0; y < rows.dim(0); ++y) {
        const std::vector<double> numbers = rows.selected(0, y).toDoubles();
        auto previous = uses.end();
        for (auto pixel = numbers.begin(); pixel != numbers.end(); pixel += channels) {
            double key = 0;
            std::for_each_n(pixel, channels, [&](double number) { key = key * 1024 + number; });
            const bool repeats = previous != uses.end() && previous->first == key;
            if (previous != uses.end() && !repeats) {
                ++steps;
                gentleSteps +=
                    static_cast<Index>(std::equal(pixel, pixel + channels, pixel - channels, areAdjacentLevels));
            }
            if (key != std::floor(key) || uses.size() > mostLabels)
                return std::nullopt;
            previous = repeats ? previous : uses.try_emplace(key).first;
            ++previous->second.all;
            previous->second.repeats += static_cast<Index>(repeats);
        }
    }
    const auto ratio = [](Index top, Index bottom) {
        return static_cast<double>(top) / static_cast<double>(std::max<Index>(bottom, 1));
    };
    const Index pixels = rows.dim(0) * rows.dim(1);
    const auto& [commonest, background] =
        *std::ranges::max_element(uses, {}, [](auto& entry) { return entry.second.all; });
    Flatness flatness{.distinct = uses.size(),
                      .gentleSteps = ratio(gentleSteps, steps),
                      .zeros = uses.contains(0) ? ratio(uses[0].all, pixels) : 0,
                      .commonest = commonest,
                      .width =
                          ratio(pixels - background.all, steps + rows.dim(0) - (background.all - background.repeats))};
    for (const auto& [value, use] : uses) {
        flatness.pixels += ratio(use.repeats, pixels);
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
    return suggestsMask(entry) || (!suggestsImage(entry) && (suggestsMask(path.stem().string()) || inMaskFolder));
}

RoleGuess roleOfUnnamed(const Flatness& flatness, bool isColour) {
    const bool isFlat = flatness.pixels > leastFlatPixels && flatness.values > leastFlatValues;
    const bool isShaded = flatness.distinct >= fewestShades && flatness.gentleSteps > leastGentleSteps;
    if (!isFlat || flatness.distinct < 2)
        return {};
    if (isShaded)
        return {Role::Image, !isColour && flatness.distinct <= mostGreyClasses};
    // One id for each object, on a background of zero.
    if (flatness.distinct > (isColour ? mostColourClasses : mostGreyClasses))
        return {isColour || flatness.zeros < leastBackground ? Role::Image : Role::Mask};
    if (isColour)
        return {Role::Mask, flatness.zeros < leastBackground};
    if (flatness.commonest == 255 && flatness.distinct > 2)
        return {flatness.width < widestStroke ? Role::Image : Role::Mask, true};
    return {Role::Mask};
}

} // namespace

RoleGuess guessRole(const InputFile& file, std::string_view entry) {
    try {
        const bool isNamed = isNamedAsMask(file, entry.empty() && !isRecording(file) ? file.defaultEntry() : entry);
        if (!isNamed && file.format() == "JPEG")
            return {};
        const Recording recording = entry.empty() && isRecording(file) ? readRecording(file) : Recording{};
        if (recording.firstOf(Source::Mask) != nullptr)
            return {};
        Value value = recording.stages.empty() ? file.value(entry) : recording.stages.front().value;
        if (isNamed || lengthAlong(value, 'C') > 4)
            recogniseStackOfMasks(value);
        const Index channels = lengthAlong(value, 'C');
        if (!value.meaning.axis('H') || !value.meaning.axis('W') || value.array.size() == 0 || channels > 4)
            return {};
        const std::optional<Flatness> flatness = flatnessOf(someRowsOf(value));
        if (!flatness)
            return {};
        if (isNamed || value.dtype() == DType::Bool)
            return {flatness->pixels > leastFlatPixelsIfNamed || flatness->distinct <= 2 ? Role::Mask : Role::Image};
        return roleOfUnnamed(*flatness, channels > 1);
    } catch (const Refusal&) {
        return {};
    }
}

void guessRoleOf(Inputs& inputs) {
    const RoleGuess guess = guessRole(*inputs.file, inputs.entry);
    inputs.role = guess.role;
    inputs.isRoleInDoubt = guess.isInDoubt;
}

} // namespace rangelens
