#pragma once

#include "core/array/value.h"
#include "core/ops/operation.h"
#include "core/ops/site.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace rangelens {

/// One use of an operation in the program.
struct Step {
    /// Never null in a stage.
    const Operation* operation = nullptr;
    Api api = Api::Plain;
    Form form = Form::Function;
    /// Short, for a card: "ToTensor", "astype", "/ 255".
    std::string title;
    /// As written: "transforms.Resize(256)".
    std::string code;
    Site site;
    /// For a transform, the call that ran it, perhaps as part of a `Compose`: `self.transform(mask)`.
    Span application;
    /// By parameter, defaults included. Images are left out, since they are the inputs.
    std::vector<std::pair<std::string, Object>> arguments;
    /// The stages that it read, the main image first.
    std::vector<int> inputs;
    /// What it drew at random, in words. Empty if nothing.
    std::string drawn;
    Effect effect;
    /// Where the effect had to be measured, in words: "divided by 255, cast to float32". Else empty.
    std::string inferred;

    /// Null if there is no such argument.
    const Object* argument(std::string_view parameter) const;
};

/// A step, and the image that it gave.
struct Stage : Step {
    Value value;
};

/// Why a program has no result.
struct Problem {
    enum class Cause : std::uint8_t {
        /// Python would raise `type` here. For all the others, RangeLens cannot tell what Python would do.
        Raises,
        Syntax,
        Unsupported,
        /// `name` is not defined; a setting can define it.
        Undefined,
        Limit,
        File,
        /// The code needs a file beyond the chosen ones.
        NoFile,
    };

    Cause cause = Cause::Unsupported;
    std::string type;
    /// The cause and the way out, without the line number.
    std::string message;
    Span span;
    std::string name;
    /// Every undefined name that the result needs, `name` among them.
    std::vector<std::string> undefinedNames;
    /// What to write in place of `span`, if that looks misspelt.
    std::string suggestion;
    /// The step that failed, as far as it is known.
    Step step;

    /// "line 3: RuntimeError: ...", or without the line if there is none.
    std::string describe() const;
    /// For code that is not supported, the lines of Python that record it instead. Else empty.
    std::string_view tracingAdvice() const;
};

/// A check that applies, but could not be made.
struct Unchecked {
    /// That of the finding that was not looked for. Where it is not just one: "code", "files" or "role".
    std::string id;
    std::string why;

    bool operator==(const Unchecked&) const = default;
};

/// Unless it is there already.
void addUnchecked(std::vector<Unchecked>& all, Unchecked one);

/// Texts by the name of their file.
using Sources = std::map<std::string, std::string, std::less<>>;

/// What a program did. Stages come after their inputs, and only those that the outcome depends on are kept.
struct Trace {
    /// The program's own text.
    std::string code;
    /// Every file that a span names.
    Sources sources;
    std::vector<Stage> stages;
    /// The images that the program gave, in order. Empty exactly if there is a problem.
    std::vector<int> outputs;
    std::optional<Problem> problem;
    /// Whether the program measured an image, as `x.max()` does. If so, another picture may be treated differently.
    bool measuresValues = false;
    /// Whether another seed could give another result.
    bool isRandom = false;
    /// Whether it seeded a generator, which is how code gives two calls the same draws.
    bool reseeds = false;
    /// Whether the stages were recorded in Python. `code` then only lists the steps, and cannot be run.
    bool isRecorded = false;

    /// What the engine knows that it left out.
    std::vector<Unchecked> unchecked;
    /// Those of `pipelines` that the run never applied.
    std::vector<std::string> unusedPipelines;
    /// Where the code defines several pipelines, an expression for each, fit for `Program::result`.
    std::vector<std::string> pipelines;

    /// Whether RangeLens could not go on, as opposed to Python raising.
    bool isStopped() const { return problem && problem->cause != Problem::Cause::Raises; }
    /// The last output.
    std::optional<int> result() const;
    /// The stages that nothing was made from.
    std::vector<int> ends() const;
    /// The stages from the opened file to `stage`, following each step's main image.
    std::vector<int> lineage(int stage) const;
};

} // namespace rangelens
