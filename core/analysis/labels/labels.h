#pragma once

#include "core/analysis/labels/label_counts.h"
#include "core/analysis/labels/label_map.h"
#include "core/program/run.h"

#include <memory>

namespace rangelens {

/// No class has this colour.
constexpr Rgba inventedColour = {255, 0, 255, 255};

/// A value that occurs in a stage.
struct Label {
    double value = 0;
    Index pixels = 0;
    /// The labels of the opened file that it stands for, in rising order. Empty if it is invented, or only padding.
    std::vector<double> sources;
    /// Made by blending or by lossy compression, so it is no class.
    bool isInvented = false;
    /// That of its largest source, so a class keeps its colour when it is scaled or renumbered.
    Rgba colour = inventedColour;

    bool isMerged() const { return sources.size() > 1; }
};

/// What a label of the opened file has become.
struct LabelFate {
    double source = 0;
    Index sourcePixels = 0;
    Rgba colour = {};
    /// In rising order. Empty if it has vanished.
    std::vector<double> values;
};

/// The labels of one stage of a mask.
struct LabelTable {
    LabelMap map;
    /// How the opened file is coded, which `sources` and `fates` follow.
    LabelCoding sourceCoding = LabelCoding::Ids;
    /// In rising order.
    std::vector<Label> labels;
    /// Those that are NaN, or whose value is beyond the first `mostLabels`.
    Index unlistedPixels = 0;
    /// One per class of the opened file, in rising order.
    std::vector<LabelFate> fates;
    /// What the step did to each label of its input. Empty if it moved the pixels.
    std::vector<LabelPair> changes;
    /// The table from when the pixels last moved, if that is not this one.
    std::shared_ptr<const LabelTable> anchor;

    /// Null if no pixel has it.
    const Label* find(double value) const;
    /// For a value of `map.ids`.
    Rgba colourOf(double value) const;
    /// For one of `labels`, with more digits where its neighbour would look the same.
    std::string textOf(const Label& label) const;
    std::string sourceText(double source) const;
    Index pixels() const { return map.ids.array.size(); }
    Index inventedPixels() const;
    std::vector<double> vanished() const;
};

/// Whether the mask is stored as a JPEG.
bool hasLossyMask(const Inputs& inputs);

/// The table of an opened file. If it `isLossy`, as a JPEG is, the faint values around its classes count as invented.
LabelTable labelTableOf(const Value& file, bool isLossy = false);
/// The table of a stage, from that of its main input.
LabelTable labelTableAfter(const std::shared_ptr<const LabelTable>& input, const Stage& stage);

/// One per stage; null for those that are no mask.
using LabelTables = std::vector<std::shared_ptr<const LabelTable>>;

LabelTables labelTablesOf(const Trace& trace, bool isLossy = false);

} // namespace rangelens
