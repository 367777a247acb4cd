#include "core/analysis/labels/labels.h"

#include "core/analysis/alignment.h"
#include "core/analysis/comparison.h"
#include "core/analysis/gain.h"
#include "core/analysis/labels/label_colours.h"
#include "core/array/error.h"
#include "core/io/recording.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rangelens {
namespace {

void listLabels(LabelTable& table, const std::vector<LabelPair>& counts) {
    table.unlistedPixels = table.pixels();
    table.labels.reserve(counts.size());
    for (const LabelPair& pair : counts) {
        table.labels.push_back({.value = pair.after, .pixels = pair.pixels, .sources = {}});
        table.unlistedPixels -= pair.pixels;
    }
}

/// The pairs of each label of `earlier` with what `table` has in its place.
std::vector<LabelPair> changesFrom(const LabelTable& earlier, const LabelTable& table) {
    const Array& ids = table.map.ids.array;
    if (!readsSameMemory(earlier.map.ids.array, ids))
        return countPairs(earlier.map.ids.array.reshaped(ids.shape()), ids);
    std::vector<LabelPair> pairs;
    pairs.reserve(earlier.labels.size());
    for (const Label& label : earlier.labels)
        pairs.push_back({label.value, label.value, label.pixels});
    return pairs;
}

double distanceOfLabels(LabelCoding coding, double left, double right) {
    if (coding != LabelCoding::Colours)
        return std::abs(left - right);
    const auto along = [&](int shift) {
        return std::abs((static_cast<int>(left) >> shift & 255) - (static_cast<int>(right) >> shift & 255));
    };
    return std::max({along(0), along(8), along(16)});
}

/// The classes are the common values that lie well apart. The rest is what compression scattered around them.
void markCompressionNoise(LabelTable& table) {
    std::vector<Label*> commonestFirst;
    commonestFirst.reserve(table.labels.size());
    for (Label& label : table.labels)
        commonestFirst.push_back(&label);
    std::ranges::stable_sort(commonestFirst,
                             [](const Label* left, const Label* right) { return left->pixels > right->pixels; });
    const bool isColours = table.map.coding == LabelCoding::Colours;
    const double highest = table.labels.back().value;
    const double gap = isColours ? 48 : (highest - table.labels.front().value) / 6;
    std::vector<double> classes;
    for (Label* label : commonestFirst) {
        const bool isCommon = label->pixels * 200 >= table.pixels() || (!isColours && label->value == highest);
        label->isInvented = !isCommon || std::ranges::any_of(classes, [&](double other) {
            return distanceOfLabels(table.map.coding, label->value, other) <= gap;
        });
        if (!label->isInvented)
            classes.push_back(label->value);
    }
}

/// Blending floats of one class gives that class back only to within rounding.
const Label* findAbout(const LabelTable& table, double value, bool wasRounded) {
    constexpr double float32Rounding = 1e-5;
    const double slack = wasRounded && table.map.coding == LabelCoding::Ids ? float32Rounding * std::abs(value) : 0;
    const auto found = std::ranges::lower_bound(table.labels, value - slack, {}, &Label::value);
    return found != table.labels.end() && found->value <= value + slack ? &*found : nullptr;
}

void followByValue(LabelTable& table, const LabelTable& input, bool mayBlend) {
    listLabels(table, countLabels(table.map.ids.array));
    const std::optional<double> fill = fillOf(input.map.ids, table.map.ids);
    // Only a recorded step scales the labels as it moves them.
    const double ratio = firstGainOf(table.map.ids.meaning) / firstGainOf(input.map.ids.meaning);
    const bool scales = table.map.coding == LabelCoding::Ids && std::isnormal(ratio) && ratio != 1;
    for (Label& label : table.labels) {
        const Label* same = scales ? findAbout(input, label.value / ratio, true)
                                   : findAbout(input, label.value, mayBlend && isFloat(input.map.ids.dtype()));
        label.isInvented = same != nullptr ? same->isInvented : mayBlend && label.value != fill;
        if (same != nullptr)
            label.sources = same->sources;
    }
}

void followByPixel(LabelTable& table, const LabelTable& input, const std::vector<LabelPair>& pairs) {
    for (Label& label : table.labels)
        label.isInvented = true;
    for (const LabelPair& pair : pairs) {
        const Label* before = input.find(pair.before);
        const Label* after = table.find(pair.after);
        if (before == nullptr || after == nullptr || before->isInvented)
            continue;
        Label& label = table.labels[after - table.labels.data()];
        label.isInvented = false;
        label.sources.append_range(before->sources);
    }
    for (Label& label : table.labels) {
        std::ranges::sort(label.sources);
        label.sources.erase(std::unique(label.sources.begin(), label.sources.end()), label.sources.end());
    }
}

void followInPlace(LabelTable& table, const std::shared_ptr<const LabelTable>& input) {
    table.changes = changesFrom(*input, table);
    const Index paired = std::accumulate(table.changes.begin(), table.changes.end(), Index{0},
                                         [](Index sum, const LabelPair& pair) { return sum + pair.pixels; });
    listLabels(table, paired == table.pixels() ? labelsAfter(table.changes) : countLabels(table.map.ids.array));
    table.anchor = input->anchor ? input->anchor : input;
    // A step that splits a label has drawn on more than its main input, as `ids[mask == 2] = 1` does.
    const bool splits = table.changes.size() > input->labels.size();
    if (splits && input->anchor)
        followByPixel(table, *input->anchor, changesFrom(*input->anchor, table));
    else
        followByPixel(table, *input, table.changes);
}

void settleFates(LabelTable& table, const LabelTable& input) {
    table.fates.reserve(input.fates.size());
    for (const LabelFate& fate : input.fates)
        table.fates.push_back({fate.source, fate.sourcePixels, fate.colour, {}});
    for (Label& label : table.labels) {
        if (!label.isInvented && label.sources.empty())
            label.colour = colourInFile(table.map, label.value);
        Index largest = 0;
        for (const double source : label.sources) {
            LabelFate& fate = *std::ranges::lower_bound(table.fates, source, {}, &LabelFate::source);
            fate.values.push_back(label.value);
            if (fate.sourcePixels > largest)
                label.colour = fate.colour;
            largest = std::max(largest, fate.sourcePixels);
        }
    }
}

} // namespace

const Label* LabelTable::find(double value) const {
    return findAbout(*this, value, false);
}

Rgba LabelTable::colourOf(double value) const {
    const Label* label = find(value);
    return label != nullptr ? label->colour : inventedColour;
}

std::string LabelTable::textOf(const Label& label) const {
    const auto looksAlike = [&](Index step) {
        const Index other = &label - labels.data() + step;
        return other >= 0 && other < std::ssize(labels) && map.textOf(labels[other].value) == map.textOf(label.value);
    };
    return map.textOf(label.value, looksAlike(-1) || looksAlike(1) ? map.everyDigit() : 3);
}

std::string LabelTable::sourceText(double source) const {
    return LabelMap{{}, sourceCoding}.textOf(source);
}

Index LabelTable::inventedPixels() const {
    return std::accumulate(labels.begin(), labels.end(), Index{0},
                           [](Index sum, const Label& label) { return sum + (label.isInvented ? label.pixels : 0); });
}

std::vector<double> LabelTable::vanished() const {
    std::vector<double> sources;
    for (const LabelFate& fate : fates)
        if (fate.values.empty())
            sources.push_back(fate.source);
    return sources;
}

bool hasLossyMask(const Inputs& inputs) {
    const InputFile* file = inputs.mask ? inputs.mask.get() : inputs.role == Role::Mask ? inputs.file.get() : nullptr;
    try {
        if (!inputs.mask && isRecording(*inputs.file)) {
            const Recording recording = readRecording(*inputs.file);
            const RecordedStage* mask = recording.firstOf(inputs.role == Role::Mask ? Source::File : Source::Mask);
            return mask != nullptr && mask->format == "JPEG";
        }
        return file != nullptr && file->format() == "JPEG";
    } catch (const Refusal&) {
        return false;
    }
}

LabelTable labelTableOf(const Value& file, bool isLossy) {
    LabelTable table{labelMapOf(file)};
    listLabels(table, countLabels(table.map.ids.array));
    table.sourceCoding = table.map.coding;
    if (isLossy && !table.labels.empty())
        markCompressionNoise(table);
    for (Label& label : table.labels) {
        if (label.isInvented)
            continue;
        label.sources = {label.value};
        label.colour = colourInFile(table.map, label.value);
        table.fates.push_back({label.value, label.pixels, label.colour, {label.value}});
    }
    return table;
}

LabelTable labelTableAfter(const std::shared_ptr<const LabelTable>& input, const Stage& stage) {
    LabelTable table{labelMapAfter(input->map, stage.value), input->sourceCoding};
    const Motion motion = stage.effect.motion;
    const bool keepsPlaces =
        motion == Motion::Pointwise ? input->pixels() == table.pixels() : staysInPlace(input->map.ids, table.map.ids);
    if (motion != Motion::Resamples && keepsPlaces)
        followInPlace(table, input);
    else
        followByValue(table, *input, motion == Motion::Resamples && !stage.effect.copiesNearest);
    settleFates(table, *input);
    return table;
}

LabelTables labelTablesOf(const Trace& trace, bool isLossy) {
    LabelTables tables(trace.stages.size());
    for (std::size_t i = 0; i < tables.size(); ++i) {
        const Stage& stage = trace.stages[i];
        if (stage.value.meaning.role != Role::Mask)
            continue;
        const bool follows = !stage.inputs.empty() && tables[stage.inputs.front()];
        tables[i] = std::make_shared<const LabelTable>(follows ? labelTableAfter(tables[stage.inputs.front()], stage)
                                                               : labelTableOf(stage.value, isLossy));
    }
    return tables;
}

} // namespace rangelens
