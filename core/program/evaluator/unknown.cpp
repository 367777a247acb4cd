#include "core/program/evaluator/unknown.h"

#include "core/array/error.h"

#include <algorithm>

namespace rangelens {
namespace {

template <class T>
void addMissing(std::vector<T>& all, const std::vector<T>& more) {
    constexpr std::size_t plenty = 64;
    for (const T& item : more)
        if (all.size() < plenty && !std::ranges::contains(all, item))
            all.push_back(item);
}

Unknown unknownAt(Problem::Cause cause, Span span, std::string message) {
    return Unknown({.cause = cause, .message = std::move(message), .span = span});
}

} // namespace

Object wrap(Unknown unknown) {
    return ForeignRef(std::make_shared<Unknown>(std::move(unknown)));
}

Object mattering(const Object& object) {
    if (asUnknown(object) == nullptr || asUnknown(object)->matters)
        return object;
    Unknown unknown = *asUnknown(object);
    unknown.matters = true;
    return wrap(std::move(unknown));
}

Unknown unsupportedAt(Span span, std::string message) {
    return unknownAt(Problem::Cause::Unsupported, span, std::move(message));
}

Unknown undefinedAt(Span span, const std::string& name) {
    Unknown unknown = unknownAt(Problem::Cause::Undefined, span, fmt::format("`{}` is not defined", name));
    unknown.problem.name = name;
    unknown.problem.undefinedNames = {name};
    return unknown;
}

Unknown raisedAt(Span span, std::string type, std::string message) {
    Unknown unknown = unknownAt(Problem::Cause::Raises, span, std::move(message));
    unknown.problem.type = std::move(type);
    return unknown;
}

Unknown unknownFromCaught(Span span) {
    try {
        throw;
    } catch (const PythonError& error) {
        return raisedAt(span, error.type(), error.what());
    } catch (const FileError& error) {
        return unknownAt(Problem::Cause::File, {}, error.what());
    } catch (const LimitExceeded& error) {
        return unknownAt(Problem::Cause::Limit, span, error.what());
    } catch (const Refusal& error) {
        return unsupportedAt(span, error.what());
    } catch (const std::bad_alloc&) {
        return unknownAt(Problem::Cause::Limit, span, "the system has no memory left for this; use a smaller image");
    }
}

std::optional<Unknown> blame(const std::vector<Object>& objects, std::optional<Unknown> fallback) {
    std::vector<const Unknown*> unknowns;
    std::vector<int> stages;
    bool matters = false;
    if (fallback)
        unknowns.push_back(&*fallback);
    for (const Object& object : objects) {
        forEachLeaf(object, [&](const Object& leaf) {
            if (const Unknown* unknown = asUnknown(leaf))
                unknowns.push_back(unknown);
            if (leaf.value() != nullptr && leaf.value()->meaning.source != Source::None)
                addMissing(stages, {(*leaf.get<ArrayRef>())->stage});
            matters = matters || leaf.is<TransformRef>() || !stages.empty();
        });
    }
    if (unknowns.empty())
        return std::nullopt;

    // An unknown that was made from an image is the earliest failure, so it gets the blame.
    auto culprit = std::ranges::find_if(unknowns, [](auto* unknown) { return !unknown->stages.empty(); });
    if (culprit == unknowns.end())
        culprit = std::ranges::find_if(unknowns, [](auto* unknown) { return unknown->matters; });
    Unknown result = **(culprit == unknowns.end() ? unknowns.begin() : culprit);
    result.libraryName.clear();
    result.owner = None{};
    result.isRandomTransform = false;
    for (const Unknown* unknown : unknowns) {
        addMissing(result.problem.undefinedNames, unknown->problem.undefinedNames);
        addMissing(result.stages, unknown->stages);
        result.matters = result.matters || unknown->matters;
    }
    addMissing(result.stages, stages);
    result.matters = result.matters || matters;
    return result;
}

} // namespace rangelens
