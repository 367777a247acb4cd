#include "core/ops/call.h"

#include <algorithm>

namespace rangelens {
namespace {

bool isPlainTensor(const Value& value) {
    return value.kind == Kind::Tensor && value.tensorType == TensorType::Plain;
}

bool acceptedByV2(const Operation& operation, const Value& value) {
    return operation.v2Accepts ? operation.v2Accepts(value) : value.kind != Kind::NdArray;
}

/// v2 takes the first plain tensor for the image, unless there is a PIL image or a `tv_tensors.Image`, and takes any
/// other plain tensor for a label.
std::vector<bool> chosenByV2(const Operation& operation, const std::vector<Object>& arrays) {
    bool hasImage = std::ranges::any_of(arrays, [](const Object& array) {
        return array.value()->kind == Kind::Pil || array.value()->tensorType == TensorType::Image;
    });
    std::vector<bool> chosen;
    for (const Object& array : arrays) {
        const Value& value = *array.value();
        chosen.push_back(acceptedByV2(operation, value) && !(isPlainTensor(value) && hasImage));
        hasImage = hasImage || (chosen.back() && isPlainTensor(value));
    }
    return chosen;
}

Object applyV2(const Transform& transform, const Object& sample) {
    const Operation& operation = *transform.spelt.operation;
    std::vector<Object> arrays;
    forEachLeaf(sample, [&](const Object& leaf) {
        if (leaf.value() != nullptr)
            arrays.push_back(leaf);
    });
    const std::vector<bool> chosen = chosenByV2(operation, arrays);
    std::vector<Object> transformed;
    for (std::size_t i = 0; i < arrays.size(); ++i)
        if (chosen[i])
            transformed.push_back(arrays[i]);

    Call shared = transform.construction.withImage(Object::tuple(transformed));
    if (operation.draw)
        shared.drawn = operation.draw(shared);
    std::size_t next = 0;
    return mapLeaves(sample, [&](const Object& leaf) {
        if (leaf.value() == nullptr)
            return leaf;
        Call call = shared.withImage(leaf);
        call.effect.isSkipped = !chosen[next++];
        return call.context().perform(call);
    });
}

} // namespace

Object applyTransform(const Transform& transform, const std::vector<Object>& inputs) {
    const Operation& operation = *transform.spelt.operation;
    const Call& construction = transform.construction;
    if (inputs.empty() || (inputs.size() > 1 && construction.api() != Api::V2))
        throw PythonError("TypeError", "{} takes one image, not {}; only v2 transforms take several",
                          construction.name(), inputs.size());
    if (construction.api() == Api::V2 && !operation.takesAllInputs)
        return applyV2(transform, inputs.size() == 1 ? inputs.front() : Object::tuple(inputs));

    Call call = construction.withImage(Object::tuple(inputs));
    if (operation.draw)
        call.drawn = operation.draw(call);
    if (!operation.takesAllInputs)
        call = call.withImage(inputs.front());
    return call.context().perform(call);
}

} // namespace rangelens
