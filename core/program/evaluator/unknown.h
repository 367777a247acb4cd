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
    /// The library's function or module that it came from, through members and calls.
    std::string origin;
    /// The last name, if it is an attribute: "sort" of `x.sort`.
    std::string member;
    /// Whether it is a member of an array or an image.
    bool isOfImage = false;
    /// Whether calling it only shows or saves what it gets.
    bool onlyLooks = false;
    /// Whether it stands for a change by something like `model(x)`, which comes after the preprocessing.
    bool isOfConsumer = false;
    /// The arrays, lists, dicts, instances and transforms that it may be part of, or a view of.
    std::vector<Object> aliases;
    /// Equal for two that were computed in the same way from the same things.
    std::size_t identity = 0;
    /// The chosen file that it names, as `Path(path)` does.
    Source namedFile = Source::None;
};

template <class T>
T* foreignAs(const Object& object) {
    return object.is<ForeignRef>() ? dynamic_cast<T*>(object.get<ForeignRef>()->get()) : nullptr;
}

inline const Unknown* asUnknown(const Object& object) {
    return foreignAs<Unknown>(object);
}

/// A hash of an unknown, a string or a number. Zero for anything else.
std::size_t identityOf(const Object& object);
std::size_t combined(std::size_t first, std::size_t second);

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
