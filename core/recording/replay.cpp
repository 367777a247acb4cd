#include "core/recording/replay.h"

#include "core/analysis/comparison.h"
#include "core/ops/randomness.h"
#include "core/program/evaluator/evaluator.h"
#include "core/program/syntax/halt.h"
#include "core/recording/inference.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rangelens {

Trace replayStep(const RecordedStep& step, const std::vector<Value>& values, const Inputs& inputs,
                 const std::stop_token& stop) {
    const Program nothing;
    Evaluator evaluator(nothing, inputs, stop);
    std::vector<Object> arguments;
    arguments.reserve(values.size());
    for (const Value& value : values)
        arguments.push_back(evaluator.recorder().record({.operation = &recordedOperation()}, value.copied(), false));
    Trace trace;
    try {
        if (step.torchState && step.torchState->dtype() == DType::UInt8) {
            const Array state = step.torchState->contiguous();
            evaluator.randomness().torch().restore({state.data<std::byte>(), static_cast<std::size_t>(state.size())});
        }
        const Object result = evaluator.invoke(evaluator.evaluateText(step.name, step.code), arguments);
        std::optional<Unknown> problem = blame({result});
        std::vector<int> kept(values.size());
        std::ranges::iota(kept, 0);
        forEachLeaf(result, [&](const Object& leaf) {
            if (const auto* array = leaf.get<ArrayRef>())
                kept.push_back((*array)->stage);
        });
        if (problem)
            problem->stages = kept;
        evaluator.recorder().finish(kept, problem ? &*problem : nullptr, trace);
        trace.outputs.erase(trace.outputs.begin(), trace.outputs.begin() + std::ssize(values));
    } catch (const Halt& halt) {
        trace.problem = halt.problem;
    } catch (const Unsupported& refusal) {
        trace.problem = {.message = refusal.what()};
    }
    return trace;
}

bool reproduces(const Value& computed, const Value& recorded) {
    if (computed.kind != recorded.kind || computed.dtype() != recorded.dtype() ||
        computed.shape() != recorded.shape() || (computed.mode != recorded.mode && computed.kind == Kind::Pil))
        return false;
    const Interval range = extremesOf(computed.array).finite.value_or(Interval{});
    constexpr double processorSlack = 1e-4;
    const double slack = isFloat(computed.dtype())
                             ? processorSlack * std::max(std::abs(range.low), std::abs(range.high))
                         : computed.meaning.role == Role::Mask ? 0
                                                               : 1;
    const Extremes error = extremesOf(absoluteDifference(computed.array, recorded.array));
    return !error.hasNan && !error.hasPositiveInfinity && error.finite.value_or(Interval{}).high <= slack;
}

} // namespace rangelens
