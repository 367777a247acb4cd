#pragma once

#include "core/array/array.h"
#include "core/program/trace.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rangelens {

/// `Error`: the data is damaged. `Warning`: very likely a mistake. `Info`: worth knowing.
enum class Severity : std::uint8_t { Info, Warning, Error };
/// "info", "warning" or "error".
std::string_view nameOf(Severity severity);

/// What the loss expects of a mask.
struct Expectations {
    std::optional<std::int64_t> classes;
    std::optional<std::int64_t> ignoreIndex;
};

/// A change to the program that has been run, and made the finding go away.
struct Fix {
    std::string summary;
    /// The whole new text of each file that it changes.
    Sources files;
    /// The program's own text after the fix.
    std::string code;
};

struct Finding {
    /// As the reports spell it: "scaled-twice".
    std::string id;
    Severity severity = Severity::Info;
    /// The stage that shows the damage. If the step at fault raised, the last one before it.
    int stage = 0;
    /// The code at fault. Not written if the file itself is.
    Span span;
    /// What happened, in a beginner's words and with the user's own numbers.
    std::string message;
    /// Bools in the shape of the stage's value, true where it is affected. Empty if all of it is.
    std::optional<Array> affected;
    std::optional<Fix> fix;
    /// Later findings that this one causes.
    std::vector<Finding> consequences;
    /// The file whose values it is about.
    Source source = Source::File;
    /// `count` of `of` draws show it, and `seed` repeats the first of them.
    Index count = 1;
    Index of = 1;
    std::uint64_t seed = 0;
    /// If it is in a pipeline that the code never applies, the `Program::result` that shows it.
    std::string pipeline;
    /// False if it comes from another draw or pipeline, or from a mask that the code never opens. `stage` is then only
    /// the nearest one.
    bool showsInStages = true;

    bool isAlarm() const { return severity != Severity::Info; }
    // These also apply to the consequences.
    void moveOutOfStages(int nearest);
    void setDraws(Index showing, Index all, std::uint64_t firstSeed);
};

} // namespace rangelens
