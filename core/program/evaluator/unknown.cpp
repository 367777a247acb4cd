#include "core/program/evaluator/unknown.h"

#include "core/array/error.h"
#include "core/program/evaluator/loader_binding.h"
#include "core/program/evaluator/scope.h"

#include <algorithm>
#include <bit>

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
    Unknown unknown({.cause = cause, .message = std::move(message), .span = span});
    unknown.identity = std::hash<std::string>()(unknown.problem.message);
    return unknown;
}

/// Null for what cannot change.
const void* addressOf(const Object& object) {
    if (const auto* dict = object.get<DictRef>())
        return dict->get();
    if (const auto* transform = object.get<TransformRef>())
        return transform->get();
    if (object.value() != nullptr)
        return object.value()->block.get();
    return object.items() != nullptr ? static_cast<const void*>(object.items()) : foreignAs<Instance>(object);
}

void addAlias(std::vector<Object>& aliases, const Object& object) {
    EffortMeter::note(std::ssize(aliases));
    if (const void* address = addressOf(object);
        address != nullptr && !std::ranges::contains(aliases, address, addressOf))
        aliases.push_back(object);
}

} // namespace

std::size_t identityOf(const Object& object) {
    if (const Unknown* unknown = asUnknown(object))
        return unknown->identity;
    if (const auto* text = object.get<std::string>())
        return std::hash<std::string>()(*text);
    return object.isNumber() ? std::hash<double>()(object.toNumber()) : 0;
}

std::size_t combined(std::size_t first, std::size_t second) {
    constexpr std::size_t largeOdd = 0x9e3779b97f4a7c15;
    return (std::rotl(first, 23) ^ second) * largeOdd + 1;
}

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
    } catch (const NoFile& error) {
        return unknownAt(Problem::Cause::NoFile, span, error.what());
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
    const Unknown& blamed = **(culprit == unknowns.end() ? unknowns.begin() : culprit);
    Unknown result(blamed.problem);
    result.stages = blamed.stages;
    for (const Object& object : objects) {
        addAlias(result.aliases, object);
        forEachLeaf(object, [&](const Object& leaf) {
            if (leaf.value() != nullptr)
                addAlias(result.aliases, leaf);
        });
    }
    for (const Unknown* unknown : unknowns) {
        for (const Object& alias : unknown->aliases)
            addAlias(result.aliases, alias);
        result.identity = combined(result.identity, unknown->identity);
        addMissing(result.problem.undefinedNames, unknown->problem.undefinedNames);
        addMissing(result.stages, unknown->stages);
        result.matters = result.matters || unknown->matters;
    }
    addMissing(result.stages, stages);
    result.matters = result.matters || matters;
    return result;
}

} // namespace rangelens
