#include "core/ops/torchvision/spellings.h"

#include <algorithm>

namespace rangelens {
namespace {

Object runCompose(Call& call) {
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
        throw PythonError("TypeError", "Compose needs a list of transforms, not {}", steps.typeName());
    if (call.api() == Api::V2 && steps.items()->empty())
        throw PythonError("ValueError", "v2.Compose needs at least one transform");
}

Object runLambda(Call& call) {
    const std::vector<Object>& inputs = *call.first().items();
    const auto apply = [&](const Object& input) { return call.context().invoke(call["lambd"], {input}); };
    if (call.api() == Api::V1)
        return apply(inputs.front());

    const auto isKind = [](const Object& leaf, Kind kind, TensorType type) {
        return leaf.value() != nullptr && leaf.value()->kind == kind && leaf.value()->tensorType == type;
    };
    const Object sample = inputs.size() == 1 ? inputs.front() : call.first();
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

} // namespace

void addContainers(Library& library) {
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
