#pragma once

#include "core/array/value.h"

#include <optional>
#include <string>
#include <vector>

namespace rangelens {

class InputFile;

/// One call of a transform in the user's Python.
struct RecordedStep {
    std::string name;
    /// One line of Python that would make the transform.
    std::string code;
    bool isTorchvision = false;
    /// "dataset.py:17", for the user's own.
    std::string definedAt;
    std::vector<int> inputs;
    /// `torch.get_rng_state()` just before the call, if the step drew from it.
    std::optional<Array> torchState;
};

struct RecordedStage {
    /// Its meaning is only what the value itself suggests, and its source.
    Value value;
    /// Empty for what the user handed in.
    std::optional<int> step;
    std::string name;
    /// Of the file that Pillow read it from, if it says so.
    std::string format;
};

struct RecordedError {
    std::string type;
    std::string message;
    int step = 0;
};

/// What the Python helper saved. It has a stage, and a step's inputs come before its stages.
struct Recording {
    /// "train.py:42".
    std::string origin;
    std::vector<RecordedStep> steps;
    std::vector<RecordedStage> stages;
    std::optional<RecordedError> error;

    /// The first stage that descends from `source`, or null.
    const RecordedStage* firstOf(Source source) const;
};

// These throw as InputFile does.
bool isRecording(const InputFile& file);
Recording readRecording(const InputFile& file);

} // namespace rangelens
