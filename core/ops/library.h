#pragma once

#include "core/ops/call.h"

namespace rangelens {

/// Collects the descriptions that make up the catalogue.
struct Library {
    std::vector<Operation> operations;
    std::vector<std::pair<std::string, Object>> constants;

    void add(Operation operation);
    /// Adds the operation, with what holds for all of its kind: a method that ends in `_` works in place, and most
    /// results lose a tv_tensor's type.
    void addForArrays(Operation operation);
    /// A constant, or another name for a module or class.
    void define(std::string name, Object value);
    /// A name that stands for itself, such as an enum's member.
    void declare(const std::string& name);
};

// Each folder has one of these, which lists its files.
void addPython(Library& library);
void addNumpy(Library& library);
void addTorch(Library& library);
void addTorchvision(Library& library);
void addPillow(Library& library);
void addArrays(Library& library);
void addCv2(Library& library);
void addLoaders(Library& library);

} // namespace rangelens
