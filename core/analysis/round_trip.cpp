#include "core/analysis/round_trip.h"

#include "core/analysis/comparison.h"
#include "core/analysis/loading_loss.h"
#include "core/analysis/round_trip/difference.h"
#include "core/analysis/round_trip/explanation.h"
#include "core/analysis/statistics.h"
#include "core/analysis/statistics/sample.h"
#include "core/array/error.h"
#include "core/array/pointwise.h"
#include "core/program/editing/text_edit.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rangelens {
namespace {

constexpr Index plottedPairs = 16384;

bool treatsEachValueAlone(const Trace& trace, const std::vector<int>& lineage) {
    return !trace.measuresValues && std::all_of(lineage.begin() + 1, lineage.end(), [&](int index) {
        const Stage& stage = trace.stages[index];
        return stage.effect.isSkipped || stage.effect.motion == Motion::Pointwise;
    });
}

EveryValue everyValueOf(const ValueTable& table) {
    const std::vector<double> inputs = table.inputs.toDoubles();
    const std::vector<double> outputs = table.outputs.toDoubles();
    std::vector<std::size_t> order(inputs.size());
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, sortsBefore, [&](std::size_t i) { return inputs[i]; });

    EveryValue proof;
    for (const std::size_t i : order)
        proof.inputs.push_back(inputs[i]);
    for (std::size_t rowStart = 0; rowStart < outputs.size(); rowStart += inputs.size()) {
        std::vector<double>& row = proof.outputs.emplace_back();
        Index& changed = proof.changed.emplace_back();
        for (const std::size_t i : order) {
            row.push_back(outputs[rowStart + i]);
            changed += row.back() == inputs[i] || (std::isnan(row.back()) && std::isnan(inputs[i])) ? 0 : 1;
        }
    }
    return proof;
}

std::vector<Point> finitePairs(const std::vector<double>& inputs, const std::vector<double>& outputs) {
    std::vector<Point> pairs;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (std::isfinite(inputs[i]) && std::isfinite(outputs[i]))
            pairs.push_back({inputs[i], outputs[i]});
    }
    return pairs;
}

std::vector<std::vector<Point>> sampledTransfer(const Array& before, const Array& after, std::optional<int> axis) {
    std::vector<std::vector<Point>> transfer;
    for (Index c = 0; c < (axis ? after.dim(*axis) : 1); ++c) {
        const auto sample = [&](const Array& array) {
            return sampleOf(axis ? array.selected(*axis, c) : array, plottedPairs);
        };
        transfer.push_back(finitePairs(sample(before), sample(after)));
    }
    return transfer;
}

void measureDifference(RoundTrip& trip, const Array& before, const Value& after) {
    const Value& errors = trip.difference.emplace(errorsBetween(before, after));
    const Extremes extremes = extremesOf(errors.array);
    trip.maxError =
        extremes.hasNan || extremes.hasPositiveInfinity ? INFINITY : extremes.finite.value_or(Interval{}).high;
    trip.changedValues = trip.maxError == 0 ? 0 : countNonZero(errors);
}

void traceEveryValue(RoundTrip& trip, const Array& before, const Value& after, bool isProvable) {
    const Array numbers = comparableNumbers(after);
    const std::optional<int> axis = after.meaning.channelAxis();
    const auto table = isProvable ? valueTable(before, numbers, axis) : std::nullopt;
    if (!table) {
        trip.transfer = sampledTransfer(before, numbers, axis);
        return;
    }
    const EveryValue& proof = trip.everyValue.emplace(everyValueOf(*table));
    for (const std::vector<double>& outputs : proof.outputs)
        trip.transfer.push_back(finitePairs(proof.inputs, outputs));
}

void judge(RoundTrip& trip, const std::vector<int>& lineage) {
    const Value& before = trip.before.emplace(trip.trace.stages[lineage.front()].value);
    const Value& after = trip.after.emplace(trip.trace.stages[lineage.back()].value);
    if (const std::optional<Array> numbers = alignedWith(before, after)) {
        measureDifference(trip, *numbers, after);
        const bool isProvable = before.dtype() != DType::Bool && treatsEachValueAlone(trip.trace, lineage);
        traceEveryValue(trip, *numbers, after, isProvable);
    }
    if (trip.changedValues != 0)
        trip.verdict = Verdict::Lossy;
    else
        trip.verdict = meansTheSame(before, after) ? Verdict::Lossless : Verdict::Reinterpreted;
}

/// The figures compare the result with the file as it was opened, which may be less than the file.
void addLossOnLoading(RoundTrip& trip, const Inputs& inputs) {
    if (!trip.after)
        return;
    const int first = trip.trace.lineage(*trip.trace.result()).front();
    const Stage& source = trip.trace.stages[first];
    const auto& file = source.value.meaning.source == Source::Mask && inputs.mask ? inputs.mask : inputs.file;
    for (const std::string& loss : {bitsLeftInFile(source, *file), pagesLeftInFile(source, *file)}) {
        if (loss.empty())
            continue;
        if (std::exchange(trip.verdict, Verdict::Lossy) != Verdict::Lossy) {
            trip.headline = "Lossy: part of the file is lost as it is opened. What was opened comes back unchanged.";
            trip.culprit = first;
            trip.explanation.clear();
        }
        trip.explanation.insert(trip.explanation.begin(), loss);
    }
}

} // namespace

std::string_view nameOf(Verdict verdict) {
    switch (verdict) {
    case Verdict::Lossless: return "lossless";
    case Verdict::Reinterpreted: return "reinterpreted";
    case Verdict::Lossy: return "lossy";
    case Verdict::Raises: break;
    }
    return "raises";
}

std::optional<Verdict> verdictOfLastSteps(Trace trace, int steps) {
    if (trace.problem)
        return trace.problem->cause == Problem::Cause::Raises ? std::optional(Verdict::Raises) : std::nullopt;
    const std::vector<int> lineage = trace.lineage(*trace.result());
    RoundTrip trip{.trace = std::move(trace)};
    judge(trip, {lineage.end() - std::min<Index>(steps + 1, std::ssize(lineage)), lineage.end()});
    return trip.verdict;
}

RoundTrip checkRoundTrip(Program program, const Inputs& inputs, const std::stop_token& stop, const Engine& engine) {
    if (!hasStatement(program.code) && program.result.empty())
        program.code = "ToTensor(), ToPILImage()";
    program.endsAsPilImage = true;
    RoundTrip trip{.trace = engine.run(program, inputs, stop)};
    if (stop.stop_requested())
        return trip;
    try {
        if (const std::optional<int> result = trip.trace.result())
            judge(trip, trip.trace.lineage(*result));
        else if (!trip.trace.stages.empty())
            trip.before = trip.trace.stages.front().value;
        if (trip.trace.problem && trip.trace.problem->cause == Problem::Cause::Raises)
            trip.verdict = Verdict::Raises;
        explain(trip);
        addLossOnLoading(trip, inputs);
        if (trip.verdict && trip.trace.isRandom)
            trip.trace.unchecked.push_back(
                {"code", fmt::format("The code draws at random, and only the seed {} was tried.", program.seed)});
    } catch (const LimitExceeded& limit) {
        trip = {.trace = std::move(trip.trace), .before = std::move(trip.before)};
        trip.trace.outputs.clear();
        trip.trace.problem = {.cause = Problem::Cause::Limit, .message = limit.what()};
        explain(trip);
    }
    return trip;
}

} // namespace rangelens
