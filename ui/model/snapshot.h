#pragma once

#include "core/analysis/display/badges.h"
#include "core/analysis/display/display_layers.h"
#include "core/analysis/labels/partners.h"
#include "core/findings/finding.h"
#include "core/program/engine.h"

#include <QImage>

namespace rangelens::ui {

/// A value with all that the window shows of it.
struct MeasuredValue {
    MeasuredValue(Value measured, Statistics figures, Mapping mapping);
    /// In label colours, unless `labels` is null.
    MeasuredValue(Value measured, Statistics figures, const std::shared_ptr<const LabelTable>& labels);

    Value value;
    Statistics statistics;
    Badges badges;
    Display display;
};

using MeasuredValues = std::vector<std::shared_ptr<const MeasuredValue>>;

/// Those of `known`, if one of them is the very same array, as the stages before an edit often are.
Statistics statisticsOf(const Value& value, const MeasuredValues& known);

struct InspectedStage {
    Step step;
    std::shared_ptr<const MeasuredValue> measured;
    /// Null unless it is a mask.
    std::shared_ptr<const LabelTable> labels;
    std::optional<Partner> partner;
    QImage thumbnail;
    /// Left over from the last code that ran to its end.
    bool isStale = false;
    /// The mask as it opens, shown although the code never reads it. It comes last.
    bool isUnused = false;
};

/// What there is to choose from in a file.
struct FileFacts {
    /// Empty unless it is a container.
    std::vector<std::string> entries;
    std::string defaultEntry;
    Kind kind = Kind::Pil;
    Shape shape;
    std::string guessedAxes;
};

/// What one run of the program made of the file, ready to be drawn.
struct Snapshot {
    std::string code;
    std::vector<InspectedStage> stages;
    std::optional<Problem> problem;
    std::vector<std::string> pipelines;
    const Engine* engine = &builtInEngine();
    std::shared_ptr<const Trace> trace;
    std::vector<Finding> findings;
    std::vector<Unchecked> unchecked;
    /// Other draws or pipelines are yet to add their findings.
    bool awaitsFurtherRuns = false;
    Index draws = 1;
    FileFacts file;
    FileFacts mask;

    /// If so, the code only lists the steps, and cannot be edited.
    bool isRecorded() const { return !engine->abilities().runsEditedSources; }
    bool hasStaleStages() const { return !stages.empty() && stages.back().isStale; }
    MeasuredValues measuredValues() const;
    /// How many of the stages the code made.
    int codeStageCount() const;
    /// Of the gravest finding that shows at this stage.
    std::optional<Severity> severityAt(int stage) const;
    /// The stages of the innermost step that is written around this byte of the code.
    std::vector<int> stagesAt(int byte) const;
    /// While the code is half typed, the stages that it no longer reaches stay, marked as stale.
    void keepUnreachedStagesOf(const Snapshot& earlier);
};

/// Slow: call it off the GUI thread. Throws Refusal if the inputs cannot be read as they say.
Snapshot takeSnapshot(const Program& program, const Inputs& inputs, const Expectations& expectations,
                      const std::stop_token& stop, const MeasuredValues& known = {});

/// Null if there is no memory for it.
QImage renderImage(const Display& display, Range rows, Range columns);

} // namespace rangelens::ui
