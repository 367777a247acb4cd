#include "core/program/trace.h"

#include <fmt/core.h>

#include <algorithm>

namespace rangelens {

const Object* Step::argument(std::string_view parameter) const {
    const auto found = std::ranges::find_if(arguments, [&](auto& item) { return item.first == parameter; });
    return found == arguments.end() ? nullptr : &found->second;
}

std::string Problem::describe() const {
    return (span.isWritten() ? fmt::format("line {}: ", span.line) : "") + (type.empty() ? "" : type + ": ") + message;
}

std::string_view Problem::tracingAdvice() const {
    return cause != Cause::Unsupported ? ""
                                       : "To see what it really does, trace it in Python:\n"
                                         "    import rangelens\n"
                                         "    rangelens.trace(transform, image)";
}

std::vector<int> Trace::ends() const {
    std::vector<bool> isUsed(stages.size());
    for (const Stage& stage : stages)
        for (const int input : stage.inputs)
            isUsed[input] = true;
    std::vector<int> unused;
    for (int stage = 0; stage < std::ssize(stages); ++stage)
        if (!isUsed[stage])
            unused.push_back(stage);
    return unused;
}

std::optional<int> Trace::result() const {
    return outputs.empty() ? std::nullopt : std::optional(outputs.back());
}

std::vector<int> Trace::lineage(int stage) const {
    std::vector<int> chain = {stage};
    while (!stages[chain.back()].inputs.empty())
        chain.push_back(stages[chain.back()].inputs.front());
    std::ranges::reverse(chain);
    return chain;
}

void addUnchecked(std::vector<Unchecked>& all, Unchecked one) {
    if (!std::ranges::contains(all, one))
        all.push_back(std::move(one));
}

} // namespace rangelens
