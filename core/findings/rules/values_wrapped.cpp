#include "core/findings/rules/image_rules.h"

#include "core/analysis/comparison.h"
#include "core/array/arithmetic.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

struct Overflow {
    /// What the step would give without it, as float64.
    Array intended;
    Array affected;
    Interval range;
};

/// The sum, difference or product of two images is no affine map of either, so it is worked out again.
std::optional<Array> intendedOfPair(const Link& link, const Trace& trace) {
    const Stage& stage = link.stage();
    const bool adds = link.does(Change::Add);
    const bool multiplies = link.does(Change::Multiply);
    if (stage.inputs.empty() || stage.inputs.size() > 2 || std::isfinite(link.gain()) || !stage.arguments.empty() ||
        !(adds || multiplies || link.does(Change::Subtract)))
        return std::nullopt;
    const Array& left = trace.stages[stage.inputs.front()].value.array;
    const Array& right = trace.stages[stage.inputs.back()].value.array;
    const Binary operation = adds ? Binary::Add : multiplies ? Binary::Multiply : Binary::Subtract;
    // The inputs are ordered by importance, so only a match proves that they are the operands in their order.
    if (broadcastShapes(left.shape(), right.shape()) != link.value().shape() ||
        countTrue(combine(Binary::NotEqual, combine(operation, left, right, link.dtype()), link.value().array,
                          link.dtype())) > 0)
        return std::nullopt;
    return combine(operation, left, right, DType::Float64);
}

/// The open interval that truncates into the dtype, drawn a little tighter for the sake of rounding.
Interval capacityOf(DType dtype) {
    constexpr Interval truncated = {-0.999, 0.9999};
    return {lowestOf(dtype) + truncated.low, highestOf(dtype) + truncated.high};
}

std::optional<Overflow> overflowAt(const Link& link, const Trace& trace) {
    if (!isInteger(link.dtype()) || link.effect().saturates ||
        link.does({Change::Remap, Change::Stretch, Change::Clip, Change::Unknown}))
        return std::nullopt;
    const Interval capacity = capacityOf(link.dtype());
    const auto fits = [&](Interval range) { return range.low >= capacity.low && range.high <= capacity.high; };
    std::optional<Array> intended = intendedOfPair(link, trace);
    // Measuring costs a pass over the pixels, so a step that keeps the numbers and the dtype is let go unmeasured.
    const auto isIdentity = [](const Channel& affine) { return affine.gain == 1 && affine.offset == 0; };
    const bool keepsNumbers =
        link.dtype() == link.previous()->dtype() && std::ranges::all_of(link.change(), isIdentity);
    if (!intended && !keepsNumbers && std::isfinite(link.gain()) && !fits(link.intendedRange()))
        intended = link.intended();
    if (!intended)
        return std::nullopt;
    const Interval range = extremesOf(*intended).finite.value_or(Interval{});
    return fits(range) ? std::nullopt : std::optional(Overflow{*intended, outside(*intended, capacity), range});
}

/// Whether a later stage spans what the values were meant to, as when `ToPILImage` reads int16 as unsigned again.
bool comesBackWhole(const Chain& chain, const Link& link, Interval meant) {
    for (const Link& later : chain.after(link)) {
        if (std::isfinite(later.gain()))
            meant = {meant.low * later.gain() + later.change().front().offset,
                     meant.high * later.gain() + later.change().front().offset};
        // A wrapped value is off by the whole range, and rounding by far less than this share of it.
        constexpr double roundingShare = 1e-3;
        const double slack = lengthOf(meant) * roundingShare;
        if (std::abs(later.measured().low - meant.low) <= slack &&
            std::abs(later.measured().high - meant.high) <= slack)
            return true;
    }
    return false;
}

/// For arithmetic that overflows its own dtype.
std::vector<Proposal> wideningProposals(const Rewriter& rewriter, const Link& link, std::vector<Proposal> proposals) {
    const Stage& stage = link.stage();
    const Link& input = *link.previous();
    const std::string widened = castPattern(input.value(), DType::Float32);
    proposals.push_back({"Compute in float32", rewriter.wrapInput(stage, widened)});
    proposals.push_back({"Compute in float32", rewriter.wrapResult(input.stage(), widened)});
    if (input.value().kind == Kind::NdArray && link.dtype() == DType::UInt8 && std::isfinite(link.gain())) {
        const double offset = link.change().front().offset;
        const std::string affine =
            (link.gain() == 1 ? "" : " * " + formatNumber(link.gain())) + (offset == 0 ? "" : formatTerm(offset));
        proposals.push_back({"Compute in float32 and clip",
                             rewriter.replace(stage, "np.clip(" + widened + affine + ", 0, 255).astype(np.uint8)")});
    }
    return proposals;
}

std::vector<Proposal> unwrappingProposals(const Rewriter& rewriter, const Chain& chain, const Link& link) {
    const Stage& stage = link.stage();
    const Link& input = *link.previous();
    if (link.does(Change::ScaleToUnit))
        return {{"Scale the 16 bits to floats in 0..1 first",
                 rewriter.wrapInput(stage, "np.array($, dtype=np.float32) / 65535")}};
    std::vector<Proposal> proposals = {
        {"Undo the normalisation first", input.nominal().low < 0 ? undoStandardising(rewriter, chain, link) : Edits{}}};
    if (scalesUp(link) && input.scale() == Scale::Bytes) {
        proposals.push_back(
            {"Do not multiply 0..255 by 255", link.dtype() == input.dtype() ? rewriter.remove(stage) : Edits{}});
        proposals.push_back({"Divide by 255 first", rewriter.wrapInput(stage, "$ / 255")});
    }
    if (input.previous() != nullptr && scalesUp(input) && input.previous()->scale() == Scale::Bytes)
        proposals.push_back({"Do not multiply 0..255 by 255", rewriter.remove(input.stage())});
    if (link.dtype() == input.dtype())
        return wideningProposals(rewriter, link, std::move(proposals));
    const std::string numbers = input.value().kind == Kind::Pil ? "np.array($)" : "$";
    if (input.scale() == Scale::Words && link.dtype() == DType::UInt8) {
        proposals.push_back({"Scale the 16 bits down to 8 first", rewriter.wrapInput(stage, numbers + " / 257")});
        proposals.push_back({"Stretch the values to 0..255 first",
                             rewriter.wrapInput(stage, fmt::format("{0} / {0}.max() * 255", numbers))});
    }
    proposals.push_back({"Clip to the range first",
                         rewriter.wrapInput(stage, clipPattern(input.value(), lowestOf(link.dtype()) / link.gain(),
                                                               std::round(highestOf(link.dtype()) / link.gain())))});
    return proposals;
}

std::string wrappingMessage(const Link& link, const Overflow& overflow) {
    const double worst = overflow.range.high > capacityOf(link.dtype()).high ? overflow.range.high : overflow.range.low;
    const std::string opening = link.does(Change::ScaleFromUnit) && link.gain() > 1
                                    ? fmt::format("{} expects floats in 0..1 and multiplies by 255, but gets {}",
                                                  link.name(), rangeText(*link.previous()))
                                    : fmt::format("{} gives {}, which holds only {}", link.name(), nameOf(link.dtype()),
                                                  formatRange(rangeOf(link.dtype())));
    return fmt::format("{}. {} of the values wrapped around: {} became {}.", opening, shareText(overflow.affected),
                       formatNumber(worst, 4),
                       formatNumber(Array::filled(worst, {}, link.dtype()).toDoubles().front()));
}

std::optional<Suspicion> hiddenWrapping(const Chain& chain) {
    const Link* link = findLink(chain.steps(), [](const Link& step) {
        return step.previous()->dtype() == DType::UInt16 &&
               (step.dtype() == DType::Int16 || step.dtype() == DType::UInt8) && step.gain() == 1 &&
               step.effect().motion == Motion::Pointwise && !step.does(Move::ConvertColours) &&
               step.previous()->measured() == step.measured() && !step.previous()->does(Change::Clip);
    });
    if (link == nullptr || chain.last().dtype() == DType::UInt16)
        return std::nullopt;
    return Suspicion{.severity = Severity::Info,
                     .link = link,
                     .message = fmt::format(
                         "{} turns 16-bit values into {}. This file is safe, since it stays at or below {}, but in one "
                         "with values above {} they would wrap around.",
                         link->name(), nameOf(link->dtype()), formatNumber(link->measured().high),
                         formatNumber(highestOf(link->dtype())))};
}

std::optional<Suspicion> checkValuesWrapped(const Chain& chain, const Evidence& evidence) {
    for (const Link& link : chain.steps()) {
        const std::optional<Overflow> overflow = overflowAt(link, evidence.trace);
        if (!overflow)
            continue;
        if (comesBackWhole(chain, link, overflow->range))
            return std::nullopt;
        return Suspicion{
            .link = &link,
            .message = wrappingMessage(link, *overflow),
            .propose = [&](const Rewriter& rewriter) { return unwrappingProposals(rewriter, chain, link); },
            .affected = overflow->affected};
    }
    return hiddenWrapping(chain);
}

} // namespace

Rule valuesWrappedRule() {
    return {
        .id = "values-wrapped",
        .topic = Rule::Topic::Values,
        .symptom = "Bright areas turn dark; false colours.",
        .cause = "An integer overflowed: `ToPILImage` outside 0..1, `ToTensor` on 16 bits, uint8 arithmetic.",
        .fix = "Undo the normalisation, scale, or compute in floats.",
        .example = {Example::File::Photo, "(np.array(Image.open(path)) - 128) / 128",
                    "(np.array(Image.open(path)) - 128.0) / 128"},
        .role = Role::Image,
        .check = checkValuesWrapped,
        .causes = {"not-scaled", "normalize-mismatch", "precision-lost", "values-clipped", "wrong-scale-for-dtype"},
    };
}

} // namespace rangelens
