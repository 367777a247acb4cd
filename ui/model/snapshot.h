#pragma once

#include "core/analysis/badges.h"
#include "core/analysis/display.h"
#include "core/program/run.h"

#include <QImage>

namespace rangelens {

/// A value with all that the window shows of it.
struct MeasuredValue {
    explicit MeasuredValue(Value measured, Mapping mapping = Mapping::Nominal);

    Value value;
    Statistics statistics;
    Badges badges;
    Display display;
};

struct InspectedStage {
    Step step;
    std::shared_ptr<const MeasuredValue> measured;
    QImage thumbnail;
    /// Left over from the last code that ran to its end.
    bool isStale = false;
};

/// What there is to choose from in a file.
struct FileFacts {
    /// Empty unless it is a container.
    std::vector<std::string> entries;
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
    FileFacts file;
    FileFacts mask;

    bool hasStaleStages() const { return !stages.empty() && stages.back().isStale; }
    /// The stages of the innermost step that is written around this byte of the code.
    std::vector<int> stagesAt(int byte) const;
    /// While the code is half typed, the stages that it no longer reaches stay, marked as stale.
    void keepUnreachedStagesOf(const Snapshot& earlier);
};

/// Slow: call it off the GUI thread. Throws Refusal if the inputs cannot be read as they say.
Snapshot takeSnapshot(const Program& program, const Inputs& inputs, const std::stop_token& stop);

/// Null if there is no memory for it.
QImage renderImage(const Display& display, Range rows, Range columns);

} // namespace rangelens
