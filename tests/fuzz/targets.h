#pragma once

#include "core/array/layout.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rangelens {

/// Small, so that a huge size is refused at once and anything that goes round the limit stands out.
constexpr Index fuzzMemoryLimit = 8 << 20;

/// One kind of input that RangeLens parses itself. The fuzzer and the tests both go through it.
struct FuzzTarget {
    std::string_view name;
    /// Uses the input as the application would, and gives the result's badge or the message. A fault is any exception.
    std::string (*exercise)(std::string_view input);
    /// Made from the tests' own files.
    std::vector<std::string> (*seeds)();
    /// What a mutation may insert.
    std::vector<std::string> (*words)();
};

extern const FuzzTarget programTarget;
extern const FuzzTarget lessonTarget;
extern const FuzzTarget recordingTarget;
extern const FuzzTarget imageTarget;
extern const FuzzTarget npyTarget;
extern const FuzzTarget npzTarget;
extern const FuzzTarget torchTarget;
extern const FuzzTarget safetensorsTarget;

std::span<const FuzzTarget* const> fuzzTargets();

} // namespace rangelens
