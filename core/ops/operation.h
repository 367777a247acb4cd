#pragma once

#include "core/ops/effect.h"
#include "core/ops/object.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace rangelens {

class Call;

/// torchvision has two generations of transforms, which differ in details. Everything else is `Plain`.
enum class Api : std::uint8_t { Plain, V1, V2 };

enum class Form : std::uint8_t {
    Function,
    /// A class: its arguments make a transform, which is then called with the image.
    Transform,
    /// The object before the dot is the first argument.
    Method,
    /// A method that needs no brackets, such as `shape`.
    Property,
};

/// One way to write an operation.
struct Spelling {
    /// In full: "torchvision.transforms.v2.Resize", "numpy.clip", "torch.Tensor.permute".
    std::string name;
    Form form = Form::Function;
    Api api = Api::Plain;
};

struct Parameter {
    /// A leading `*` gathers the remaining positional arguments into a tuple, and `**` the keywords into a dict.
    std::string name;
    /// Empty if the argument is required.
    std::optional<Object> fallback = {};
    /// Another spelling's keyword for the same thing, as torch says `dim` for NumPy's `axis`.
    std::string alias = {};
    /// For a form: the numbers that a slider spans, or the values to choose from, as Python.
    std::optional<Interval> range = {};
    std::vector<std::string> choices = {};
    bool isKeywordOnly = false;
    /// The library ignores it wherever the operation does. Any other argument that goes unread stops the run.
    bool mayBeIdle = false;
};

inline Parameter idleParameter(std::string name, Object fallback) {
    return {.name = std::move(name), .fallback = std::move(fallback), .mayBeIdle = true};
}

/// How far an operation looks into its arguments, which decides whether they may hold what RangeLens cannot evaluate.
enum class Handling : std::uint8_t {
    Reads,
    /// Given lists and dicts rather than arrays, it hands on what is inside them untouched.
    Holds,
    /// It puts any argument into a list or dict untouched.
    Stores,
};

/// How the window offers an operation.
struct MenuEntry {
    std::string group;
    /// Python that works as an item of a `Compose`, with no imports: "Resize(256)", "v2.ToImage()".
    std::string code;
};

/// The one description of an operation. Evaluation, menus, forms, completion and the docs all read it.
struct Operation {
    /// What a stage card calls it, unless the spelling says more.
    std::string title;
    std::vector<Spelling> spellings;
    /// The image comes first. A transform's constructor takes the rest.
    std::vector<Parameter> parameters;
    /// One sentence for a beginner.
    std::string summary;
    /// `run` completes it in `Call::effect`, where the arguments decide.
    Effect effect = {};
    /// Gives the result, with its meaning brought up to date.
    std::function<Object(Call&)> run;
    std::optional<MenuEntry> menu = {};
    Handling handling = Handling::Reads;

    // The rest is for transforms only.

    /// Checks the arguments as the constructor does.
    std::function<void(Call&)> construct = {};
    /// Makes the random draws, once for a call. Its first argument is a tuple of all the images to be transformed.
    std::function<Object(Call&)> draw = {};
    /// Which inputs v2 transforms; it passes the others through. By default, tensors and PIL images.
    std::function<bool(const Value&)> v2Accepts = {};
    /// `run` gets the call's inputs as one tuple, as a container of steps needs them.
    bool takesAllInputs = false;
};

} // namespace rangelens
