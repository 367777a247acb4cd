#include "core/findings/rules/image_rules.h"

namespace rangelens {
namespace {

enum class Mismatch : std::uint8_t { None, FiguresTooSmall, FiguresTooLarge, Repeated };

Mismatch mismatchOf(const Standardising& step) {
    const double mean = step.means.front();
    const double deviation = step.deviations.front();
    const Link& input = step.input();
    const bool isForUnit = mean > 0 && mean <= 1 && deviation <= (step.isByHand() ? 0.6 : 1);
    const bool isPerChannel = !isUniform(step.means);
    if (isForUnit && input.nominal().high > 100 && input.measured().high > 4)
        return Mismatch::FiguresTooSmall;
    const bool isCentred = input.scale() == Scale::Signed || input.scale() == Scale::Standardised;
    if (input.scale() == Scale::Unit ? mean > 20 || (deviation > 20 && !step.isByHand())
                                     : isCentred && isPerChannel && mean > 20 && deviation > 20)
        return Mismatch::FiguresTooLarge;
    if (isCentred && mean < 1 && isForUnit && deviation < 0.7 && deviation > 0.1 && (isPerChannel || !step.isByHand()))
        return Mismatch::Repeated;
    return Mismatch::None;
}

/// Normalising twice is not put right by ending on the scale that it gives.
bool givesUsualScale(const Link& link, bool afterRepeat) {
    const Scale scale = link.scale();
    const bool isUsual = scale == Scale::Unit || scale == Scale::Signed || scale == Scale::Bytes ||
                         (scale == Scale::Standardised && !afterRepeat);
    return isUsual && isFloat(link.dtype()) && link.gain() != 1 && !link.is({"clip"});
}

std::vector<Proposal> matchingProposals(const Rewriter& rewriter, const Standardising& step, Mismatch mismatch) {
    const Stage& first = step.first->stage();
    if (mismatch == Mismatch::Repeated)
        return {{"Normalise only once", step.first == step.last ? rewriter.remove(first) : Edits{}}};
    if (mismatch == Mismatch::FiguresTooSmall) {
        const int white = step.input().nominal().high > 400 ? 65535 : 255;
        const std::string summary = fmt::format("Divide by {} first", white);
        const std::string pattern = fmt::format("$ / {}", white);
        return {{summary, rewriter.wrapInput(first, pattern)},
                {summary, rewriter.wrapResult(step.input().stage(), pattern)}};
    }
    const auto scaled = [&](const char* parameter, const std::vector<double>& numbers) {
        return rewriter.setArgument(first, parameter,
                                    listText(isUniform(numbers) ? std::vector{numbers.front()} : numbers, 1.0 / 255));
    };
    return {{"Divide the mean and std by 255",
             step.isByHand() ? Edits{} : scaled("mean", step.means) + scaled("std", step.deviations)},
            {"Multiply by 255 first", rewriter.wrapInput(first, "$ * 255")},
            {"Multiply by 255 first", rewriter.wrapResult(step.input().stage(), "$ * 255")}};
}

std::optional<Suspicion> checkNormalizeMismatch(const Chain& chain, const Evidence& /*evidence*/) {
    const LastLink repair(chain, [](const Link& link) { return givesUsualScale(link, false); });
    const LastLink repairOfRepeat(chain, [](const Link& link) { return givesUsualScale(link, true); });
    for (const Standardising& step : standardisingsIn(chain.steps())) {
        const Mismatch mismatch = mismatchOf(step);
        if (mismatch == Mismatch::None ||
            (mismatch == Mismatch::Repeated ? repairOfRepeat : repair).comesAfter(*step.last))
            continue;
        return Suspicion{
            .link = step.first,
            .message = fmt::format(
                "A mean of {} and a std of {} suit values in {}, but these are {}{}. The result is {}, where it "
                "should lie within a few units on both sides of 0.",
                formatNumber(step.means.front(), 4), formatNumber(step.deviations.front(), 4),
                mismatch == Mismatch::FiguresTooLarge ? "0..255" : "0..1", rangeText(step.input()),
                mismatch == Mismatch::Repeated ? ", so they were normalised already" : "", rangeText(*step.last)),
            .propose = [=](const Rewriter& rewriter) { return matchingProposals(rewriter, step, mismatch); }};
    }
    return std::nullopt;
}

} // namespace

Rule normalizeMismatchRule() {
    return {"normalize-mismatch",
            Role::Image,
            checkNormalizeMismatch,
            {"values-wrapped", "values-clipped", "precision-lost"}};
}

} // namespace rangelens
