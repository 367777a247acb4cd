#pragma once

#include "core/program/evaluator/evaluator.h"

namespace rangelens {

/// Turns what a program left behind into images: it applies transforms, calls functions and asks datasets for an item.
class ResultFinder {
public:
    ResultFinder(Evaluator& evaluator, const Node& root, bool hasMask)
        : evaluator_(&evaluator), root_(&root), hasMask_(hasMask) {}

    /// The recorded images of the last outcome that has any, or else one unknown that says why there are none.
    /// With `mayLookElsewhere`, a pipeline that some function or constructor made serves as a last resort.
    std::vector<Object> find(const std::vector<Object>& outcomes, bool mayLookElsewhere);
    /// Lists the pipelines, which are the transforms that are no part of another, and what was left out.
    void describe(Trace& trace) const;

private:
    std::vector<Object> imagesOf(const Object& outcome);
    Object realise(const Object& outcome, int depth);
    Object realiseClass(const Object& type, int depth);
    Object realiseInstance(const Object& instance, int depth);
    Object callEntry(const Object& callable, bool takesImage);
    std::optional<Object> entryArgument(const Node& parameter, bool hasDefault, bool isFirst, bool takesImage);

    Evaluator* evaluator_;
    const Node* root_;
    bool hasMask_;
    std::map<Source, std::string> pathsGiven_;
    std::vector<Unchecked> unchecked_;
};

} // namespace rangelens
