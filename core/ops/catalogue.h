#pragma once

#include "core/ops/operation.h"

#include <string_view>
#include <vector>

namespace rangelens {

/// Every operation that RangeLens reproduces.
const std::vector<Operation>& allOperations();

struct Spelt {
    const Operation* operation = nullptr;
    const Spelling* spelling = nullptr;

    explicit operator bool() const { return operation != nullptr; }
};

/// By the full name of one of its spellings.
Spelt findOperation(std::string_view name);
/// A library's constant, by its full name: "numpy.pi", "torch.float32". Null if there is none.
const Object* findConstant(std::string_view name);
/// Whether the full name is a module or class with something known inside.
bool isNamespace(std::string_view name);
/// The known names directly inside a module or class, sorted.
std::vector<std::string> namesInside(std::string_view name);

} // namespace rangelens
