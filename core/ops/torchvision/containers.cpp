#include "core/ops/torchvision/draws.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rangelens {
namespace {

Object untouchedInputs(const Call& call) {
    return call.first().items()->size() == 1 ? call.first().items()->front() : call.first();
}

Object runCompose(const Call& call) {
    std::vector<Object> inputs = *call.first().items();
    const bool unpacks = inputs.size() > 1;
    Object output = inputs.front();
    for (const Object& step : call["transforms"].toItems()) {
        output = call.context().invoke(step, inputs);
        inputs = unpacks && output.items() != nullptr ? *output.items() : std::vector{output};
    }
    return output;
}

void constructCompose(Call& call) {
    const Object& steps = call["transforms"];
    if (call.api() == Api::V2 && steps.items() == nullptr)
        throw PythonError("TypeError", "{} needs a list of transforms, not {}", call.name(), steps.typeName());
    if (call.api() == Api::V2 && steps.items()->empty())
        throw PythonError("ValueError", "v2.{} needs at least one transform", call.name());
}

Object runLambda(Call& call) {
    const std::vector<Object>& inputs = *call.first().items();
    const auto apply = [&](const Object& input) { return call.context().invoke(call["lambd"], {input}); };
    if (call.api() == Api::V1)
        return apply(inputs.front());

    const auto isKind = [](const Object& leaf, Kind kind, TensorType type) {
        return leaf.value() != nullptr && leaf.value()->kind == kind && leaf.value()->tensorType == type;
    };
    const Object sample = untouchedInputs(call);
    bool hasImage = false;
    forEachLeaf(sample, [&](const Object& leaf) {
        hasImage =
            hasImage || isKind(leaf, Kind::Pil, TensorType::Plain) || isKind(leaf, Kind::Tensor, TensorType::Image);
    });
    return mapLeaves(sample, [&](const Object& leaf) {
        if (isKind(leaf, Kind::Tensor, TensorType::Plain) && std::exchange(hasImage, true))
            return leaf;
        const bool isWanted = call["types"].items()->empty() ||
                              call.context().invoke(Symbol{"builtins.isinstance"}, {leaf, call["types"]}).toBool();
        return isWanted ? apply(leaf) : leaf;
    });
}

/// The running total of `p`, or of equal weights.
std::vector<double> cumulativeWeights(const Call& call) {
    const std::size_t count = call["transforms"].toItems().size();
    std::vector<double> weights = call["p"].isNone() ? std::vector(count, 1.0) : numbersIn(call["p"]);
    if (weights.size() != count)
        throw PythonError("ValueError", "p has {} values for {} transforms", weights.size(), count);
    if (count == 0)
        throw PythonError("IndexError", "RandomChoice has no transform to choose from");
    std::partial_sum(weights.begin(), weights.end(), weights.begin());
    if (!(weights.back() > 0))
        throw PythonError("ValueError", "the values of p must add up to more than 0");
    return weights;
}

/// v1 asks Python's `random.choices`. v2 asks `torch.multinomial`, which takes the largest weight over an exponential
/// draw.
Object drawChoice(Call& call) {
    const std::vector<double> totals = cumulativeWeights(call);
    if (call.api() == Api::V1) {
        const double target = call.context().randomness().python().fraction() * totals.back();
        return std::upper_bound(totals.begin(), totals.end() - 1, target) - totals.begin();
    }
    std::vector<double> scores(totals.size());
    std::adjacent_difference(totals.begin(), totals.end(), scores.begin());
    for (double& score : scores)
        score /= -std::log1p(-generatorOf(call).uniformDouble(0, 1));
    return std::ranges::max_element(scores) - scores.begin();
}

void constructSequential(Call& call) {
    for (const Object& step : *call["transforms"].items())
        for (const char* name : {"Compose", "Lambda", "PILToTensor", "RandomChoice", "ToPILImage", "ToTensor"})
            if (step.items() != nullptr || step.typeName() == "function" ||
                step.typeName() == std::string("torchvision.transforms.") + name)
                throw PythonError("TypeError", "Sequential takes only modules, and {} is not one", step.typeName());
}

void addRandomContainers(Library& library) {
    library.add({
        .title = "RandomApply",
        .spellings = inBothApis("RandomApply"),
        .parameters = {{"inputs"}, {"transforms"}, chanceParameter(0.5)},
        .summary = "Applies a list of transforms with the probability p, and otherwise does nothing.",
        .run = [](Call& call) { return call.drawn.toBool() ? runCompose(call) : untouchedInputs(call); },
        .handling = Handling::Holds,
        .construct =
            [](Call& call) {
                constructCompose(call);
                checkChance(call);
            },
        .draw = [](Call& call) { return drawChance(call, "applied"); },
        .takesAllInputs = true,
    });
    library.add({
        .title = "RandomChoice",
        .spellings = inBothApis("RandomChoice"),
        .parameters = {{"inputs"}, {"transforms"}, {"p", None{}}},
        .summary = "Applies one transform from a list, picked at random.",
        .run =
            [](Call& call) {
                return call.context().invoke(call["transforms"].toItems()[call.drawn.toInteger()],
                                             *call.first().items());
            },
        .handling = Handling::Holds,
        .construct = constructCompose,
        .draw = drawChoice,
        .takesAllInputs = true,
    });
}

void addModules(Library& library) {
    library.add({
        .title = "Sequential",
        .spellings = {{"torch.nn.Sequential", Form::Transform}},
        .parameters = {{"inputs"}, {"*transforms"}},
        .summary = "Applies its transforms, one after the other.",
        .run = runCompose,
        .handling = Handling::Holds,
        .construct = constructSequential,
        .takesAllInputs = true,
    });
    library.add({
        .title = "ModuleList",
        .spellings = {{"torch.nn.ModuleList"}},
        .parameters = {{"modules"}},
        .summary = "A list of transforms.",
        .run = [](Call& call) { return Object::list(call.first().toItems()); },
        .handling = Handling::Holds,
    });
    library.add({
        .title = "Identity",
        .spellings = {inV2("Identity").front(), {"torch.nn.Identity", Form::Transform}},
        .parameters = {{"inputs"}, {"*ignored"}},
        .summary = "Does nothing, so it can stand in for a step that is switched off.",
        .run = untouchedInputs,
        .takesAllInputs = true,
    });
}

} // namespace

void addContainers(Library& library) {
    addRandomContainers(library);
    addModules(library);
    library.add({
        .title = "Compose",
        .spellings = inBothApis("Compose"),
        .parameters = {{"inputs"}, {"transforms"}},
        .summary = "Applies a list of transforms, one after the other.",
        .run = runCompose,
        .handling = Handling::Holds,
        .construct = constructCompose,
        .takesAllInputs = true,
    });
    library.add({
        .title = "Lambda",
        .spellings = inBothApis("Lambda"),
        .parameters = {{"inputs"}, {"lambd"}, {"*types"}},
        .summary = "Applies your own function as a transform.",
        .run = runLambda,
        .construct =
            [](Call& call) {
                if (call.api() == Api::V1 && !call["lambd"].isCallable())
                    throw PythonError("TypeError", "Lambda needs a function, not {}", call["lambd"].typeName());
            },
        .takesAllInputs = true,
    });
}

} // namespace rangelens
