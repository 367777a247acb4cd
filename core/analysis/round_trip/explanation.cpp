#include "core/analysis/round_trip/explanation.h"

#include "core/analysis/comparison.h"
#include "core/analysis/display/badges.h"
#include "core/array/listing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

std::string inWords(const Value& value) {
    const Badges badges = badgesOf(value, {});
    if (value.kind == Kind::Pil)
        return fmt::format("a {} image of {}", badges.kind, badges.shape);
    return fmt::format("{} {} {} of shape {}", badges.dtype.front() == 'i' ? "an" : "a", badges.dtype, badges.kind,
                       toText(value.shape()));
}

std::string typeInWords(const Value& value) {
    return value.kind == Kind::Pil ? fmt::format("mode {}", nameOf(value.mode)) : std::string(nameOf(value.dtype()));
}

void explainProblem(RoundTrip& trip, const Problem& problem) {
    if (!trip.verdict) {
        trip.headline = "RangeLens cannot check this round trip.";
        trip.explanation = {problem.describe()};
        return;
    }
    const Step& step = problem.step;
    trip.headline = fmt::format("Nothing comes back: Python raises {}{}.", problem.type,
                                step.title.empty() ? "" : " at " + step.title);
    trip.explanation = {problem.describe()};
    if (!step.title.empty() && !step.inputs.empty() && step.inputs.front() < std::ssize(trip.trace.stages)) {
        const Stage& input = trip.trace.stages[step.inputs.front()];
        trip.explanation.push_back(fmt::format("{} gets {} from {}.", step.title, inWords(input.value), input.title));
    }
}

std::string headlineOf(const RoundTrip& trip, const Value& before, const Value& after) {
    if (!trip.changedValues || !trip.maxError)
        return fmt::format("Lossy: {} goes in, and {} comes back.", inWords(before), inWords(after));
    const Index size = after.array.size();
    if (trip.verdict == Verdict::Lossless)
        return size == 1 ? "Lossless: the one value comes back unchanged."
                         : fmt::format("Lossless: all {} values come back unchanged.", formatCount(size));
    if (trip.verdict == Verdict::Reinterpreted && typeInWords(before) == typeInWords(after))
        return "Reinterpreted: the numbers come back unchanged, but the palette does not.";
    if (trip.verdict == Verdict::Reinterpreted)
        return fmt::format("Reinterpreted: the numbers come back unchanged, but as {} instead of {}.",
                           typeInWords(after), typeInWords(before));
    return fmt::format("Lossy: {} of {} values ({}) {} back changed{}.", formatCount(*trip.changedValues),
                       formatCount(size), formatShare(*trip.changedValues, size),
                       *trip.changedValues == 1 ? "comes" : "come",
                       std::isfinite(*trip.maxError) ? ", by up to " + formatNumber(*trip.maxError) : "");
}

/// What it means that an image made from a tensor or an array has another mode or palette than the file.
std::string lostMode(const Value& before, const Stage& maker) {
    const Mode mode = maker.value.mode;
    if (holdsIndices(before))
        return fmt::format(
            "The file's numbers are positions in a palette of colours. A tensor or array has no palette, "
            "so {} gives an image without those colours. That does no harm to a mask of class ids; for "
            "a picture, call convert(\"RGB\") first.",
            maker.title);
    if (before.mode == Mode::Bilevel)
        return fmt::format("Mode 1 has one bit per pixel. {} gives mode {} instead, where white is a number like any "
                           "other.",
                           maker.title, nameOf(mode));
    if (bandCount(mode) > 1 && bandCount(mode) == bandCount(before.mode))
        return fmt::format(
            "A tensor or array does not remember its mode, so {} makes mode {} of its {} channels: {} are "
            "now read as {}.",
            maker.title, nameOf(mode), bandCount(mode), listed(bandsOf(before.mode)), listed(bandsOf(mode)));
    return fmt::format("{} gives mode {} ({}), where the file has mode {} ({}).", maker.title, nameOf(mode),
                       nameOf(maker.value.dtype()), nameOf(before.mode), nameOf(before.dtype()));
}

std::optional<Reason> modeReason(const Trace& trace, const std::vector<int>& lineage) {
    const Value& before = trace.stages[lineage.front()].value;
    const auto differs = [&](int index) {
        const Value& value = trace.stages[index].value;
        return value.kind == Kind::Pil && !meansTheSame(before, value);
    };
    if (before.kind != Kind::Pil || !differs(lineage.back()))
        return {};
    const auto first = std::find_if(lineage.begin() + 1, lineage.end(), differs);
    const Stage& stage = trace.stages[*first];
    if (trace.stages[*(first - 1)].value.kind != Kind::Pil)
        return Reason{*first, lostMode(before, stage)};
    return Reason{*first,
                  fmt::format("{} turns mode {} into {}.", stage.title, nameOf(before.mode), nameOf(stage.value.mode))};
}

/// Unsigned values that pass through a signed dtype come back whole, but whatever reads them on the way is misled.
std::optional<std::string> signedDetour(const Trace& trace, const std::vector<int>& lineage) {
    const Value& before = trace.stages[lineage.front()].value;
    const auto isInt16 = [&](int index) { return trace.stages[index].value.dtype() == DType::Int16; };
    const auto detour = std::ranges::find_if(lineage, isInt16);
    if (before.dtype() != DType::UInt16 || detour == lineage.end())
        return {};
    const double largest = extremesOf(before.array).finite.value_or(Interval{}).high;
    const bool wraps = largest > highestOf(DType::Int16);
    return fmt::format(
        "On the way, {} gives int16, where values above 32767 turn negative{}. They come back whole, but "
        "a network would be fed the negative numbers.",
        trace.stages[*detour].title,
        wraps ? fmt::format(": {} becomes {}", formatNumber(largest), formatNumber(largest - 65536))
              : " (this file has none)");
}

std::string proofInWords(const EveryValue& proof, const Value& after, bool fileChanged) {
    const std::string size = formatCount(std::ssize(proof.inputs));
    const auto [fewest, most] = std::minmax_element(proof.changed.begin(), proof.changed.end());
    if (*most == 0)
        return fmt::format("All {} possible values were tried, and each comes back unchanged, so that holds for any "
                           "picture of this kind.",
                           size);
    std::string counts = formatCount(*most) + (proof.changed.size() > 1 ? " in each channel" : "");
    if (*fewest != *most) {
        counts.clear();
        for (std::size_t c = 0; c < proof.changed.size(); ++c)
            counts += fmt::format("{}{} in {}", c > 0 ? ", " : "", formatCount(proof.changed[c]),
                                  after.meaning.channels.at(c).name);
    }
    return fmt::format("Of all {} possible values, {} would come back changed.{}", size, counts,
                       fileChanged ? "" : " This file happens to contain none of them, but another picture may.");
}

std::vector<Reason> reasonsFor(const RoundTrip& trip, int result) {
    std::vector<Reason> reasons;
    if (trip.verdict == Verdict::Lossy)
        reasons = layoutReasons(trip.trace, result);
    if (trip.verdict == Verdict::Lossy && trip.difference && trip.maxError) {
        for (Reason& reason : valueReasons(trip.trace, result, *trip.difference, *trip.maxError))
            reasons.push_back(std::move(reason));
    }
    if (std::optional<Reason> reason = modeReason(trip.trace, trip.trace.lineage(result)))
        reasons.push_back(std::move(*reason));
    return reasons;
}

} // namespace

void explain(RoundTrip& trip) {
    const std::optional<int> result = trip.trace.result();
    if (trip.trace.problem)
        explainProblem(trip, *trip.trace.problem);
    if (!result || !trip.before || !trip.after)
        return;
    trip.headline = headlineOf(trip, *trip.before, *trip.after);
    for (Reason& reason : reasonsFor(trip, *result)) {
        trip.culprit = trip.culprit.value_or(reason.stage);
        trip.explanation.push_back(std::move(reason.text));
    }
    const bool changed = trip.verdict == Verdict::Lossy;
    if (const auto detour = changed ? std::nullopt : signedDetour(trip.trace, trip.trace.lineage(*result)))
        trip.explanation.push_back(*detour);
    if (trip.everyValue && !trip.everyValue->changed.empty())
        trip.explanation.push_back(proofInWords(*trip.everyValue, *trip.after, changed));
    else if (!changed)
        trip.explanation.emplace_back("This was measured on this file's values only, not on every possible value.");
}

} // namespace rangelens
