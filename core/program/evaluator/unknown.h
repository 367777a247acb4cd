#pragma once

#include "core/program/trace.h"

namespace rangelens {

/// Stands in for what could not be evaluated. It spreads to whatever is made from it, and becomes the run's problem
/// only if it reaches the result. That is how statements that the result does not need are skipped.
struct Unknown : Foreign {
    explicit Unknown(Problem cause) : problem(std::move(cause)) {}

    std::string typeName() const override { return "unknown"; }
    bool isCallable() const override { return true; }

    Problem problem;
    /// The recorded steps that it was made from.
    std::vector<int> stages;
    /// Whether it may be an image or a transform, as opposed to a file name or a class label.
    bool matters = false;
    /// Whether calling it would draw from torch's generator.
    bool isRandomTransform = false;
    /// The full name, if it is a library's: "albumentations.Resize".
    std::string libraryName;
    /// The object that it is a member of, and may change: `x` of `x.flat` or `x.sort`.
    Object owner;
};

template <class T>
T* foreignAs(const Object& object) {
    return object.is<ForeignRef>() ? dynamic_cast<T*>(object.get<ForeignRef>()->get()) : nullptr;
}

inline const Unknown* asUnknown(const Object& object) {
    return foreignAs<Unknown>(object);
}

Object wrap(Unknown unknown);
/// The object as it is, unless it is an unknown, which is then marked as one that matters.
Object mattering(const Object& object);
Unknown unsupportedAt(Span span, std::string message);
Unknown undefinedAt(Span span, const std::string& name);
Unknown raisedAt(Span span, std::string type, std::string message);
/// For use inside a `catch`. Rethrows what is not a problem of one statement.
Unknown unknownFromCaught(Span span);

/// The unknown to blame among `objects` and their contents, or else `fallback`, as made from all of them.
std::optional<Unknown> blame(const std::vector<Object>& objects, std::optional<Unknown> fallback = {});

} // namespace rangelens
