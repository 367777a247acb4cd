#include "core/ops/effort.h"
#include "core/ops/object.h"

namespace rangelens {
namespace {

void visitLeaves(const Object& object, const std::function<void(const Object&)>& visit, int depth, Index& visited) {
    checkNesting(depth);
    checkLength(++visited);
    EffortMeter::note(1);
    if (const auto* items = object.items()) {
        for (const Object& item : *items)
            visitLeaves(item, visit, depth + 1, visited);
    } else if (const auto* dict = object.get<DictRef>()) {
        for (const auto& entry : (*dict)->entries)
            visitLeaves(entry.second, visit, depth + 1, visited);
    } else if (const auto* slice = object.get<SliceRef>()) {
        for (const Object* part : {&(*slice)->start, &(*slice)->stop, &(*slice)->step})
            visitLeaves(*part, visit, depth + 1, visited);
    } else {
        visit(object);
    }
}

Object replaceLeaves(const Object& object, const std::function<Object(const Object&)>& replace, int depth) {
    checkNesting(depth);
    if (const auto* sequence = object.get<SequenceRef>()) {
        auto copy = std::make_shared<Sequence>(**sequence);
        for (Object& item : copy->items)
            item = replaceLeaves(item, replace, depth + 1);
        return copy;
    }
    if (const auto* dict = object.get<DictRef>()) {
        auto copy = std::make_shared<Dict>(**dict);
        for (auto& entry : copy->entries)
            entry.second = replaceLeaves(entry.second, replace, depth + 1);
        return copy;
    }
    return replace(object);
}

} // namespace

void forEachLeaf(const Object& object, const std::function<void(const Object&)>& visit) {
    Index visited = 0;
    visitLeaves(object, visit, 0, visited);
}

Object mapLeaves(const Object& object, const std::function<Object(const Object&)>& replace) {
    // Lists that share their parts can stand for far more items than they hold, so count before copying.
    forEachLeaf(object, [](const Object&) {});
    return replaceLeaves(object, replace, 0);
}

} // namespace rangelens
