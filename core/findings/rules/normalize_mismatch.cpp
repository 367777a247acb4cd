#include "core/findings/rules/image_rules.h"

namespace rangelens {
namespace {

/// No picture in 0..1 has a std above a half. `Normalize` is also given 1, to leave the scale alone.
constexpr double widestUnitDeviation = 0.6;
/// The stds that people use for 0..1: from ImageNet's 0.22 and CIFAR's 0.2 to the customary 0.5.
constexpr Interval usualUnitDeviations = {0.1, 0.7};
/// Published means and stds for 0..255 lie above this, and those for any other scale far below.
constexpr double leastByteFigure = 20;
/// A white above this is that of 8 bits or more, and above the second that of 16.
constexpr double leastByteWhite = 100;
constexpr double leastWordWhite = 400;
/// A nearly black picture suits the figures of any scale.
constexpr double nearlyBlack = 4;

enum class Mismatch : std::uint8_t { None, FiguresTooSmall, FiguresTooLarge, Repeated };

Mismatch mismatchOf(const Standardising& step) {
    const double mean = step.means.front();
    const double deviation = step.deviations.front();
    const Link& input = step.input();
    const bool isForUnit = mean > 0 && mean <= 1 && deviation <= (step.isByHand() ? widestUnitDeviation : 1);
    const bool isPerChannel = !isUniform(step.means);
    if (isForUnit && input.nominal().high > leastByteWhite && input.measured().high > nearlyBlack)
        return Mismatch::FiguresTooSmall;
    const bool isCentred = input.scale() == Scale::Signed || input.scale() == Scale::Standardised;
    if (input.scale() == Scale::Unit
            ? mean > leastByteFigure || (deviation > leastByteFigure && !step.isByHand())
            : isCentred && isPerChannel && mean > leastByteFigure && deviation > leastByteFigure)
        return Mismatch::FiguresTooLarge;
    if (isCentred && mean < 1 && isForUnit && deviation > usualUnitDeviations.low &&
        deviation < usualUnitDeviations.high && (isPerChannel || !step.isByHand()))
        return Mismatch::Repeated;
    return Mismatch::None;
}

/// Normalising twice is not put right by ending on the scale that it gives.
bool givesUsualScale(const Link& link, bool afterRepeat) {
    const Scale scale = link.scale();
    const bool isUsual = scale == Scale::Unit || scale == Scale::Signed || scale == Scale::Bytes ||
                         (scale == Scale::Standardised && !afterRepeat);
    return isUsual && isFloat(link.dtype()) && link.gain() != 1 && !link.does(Change::Clip);
}

std::vector<Proposal> matchingProposals(const Rewriter& rewriter, const Standardising& step, Mismatch mismatch) {
    const Stage& first = step.first->stage();
    if (mismatch == Mismatch::Repeated)
        return {{"Normalise only once", step.first == step.last ? rewriter.remove(first) : Edits{}}};
    if (mismatch == Mismatch::FiguresTooSmall) {
        const int white = step.input().nominal().high > leastWordWhite ? 65535 : 255;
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
    return {
        .id = "normalize-mismatch",
        .topic = Rule::Topic::Scale,
        .symptom = "A range such as -2..1100, or all values alike.",
        .cause = "The mean and std are for 0..1 and the data is 0..255, or the reverse, or it is normalised twice.",
        .fix = "Put both on one scale.",
        .example = {Example::File::Photo, "Normalize([128], [64])(ToTensor()(Image.open(path)))",
                    "Normalize([0.5], [0.25])(ToTensor()(Image.open(path)))"},
        .role = Role::Image,
        .check = checkNormalizeMismatch,
        .causes = {"values-wrapped", "values-clipped", "precision-lost"},
    };
}

} // namespace rangelens
