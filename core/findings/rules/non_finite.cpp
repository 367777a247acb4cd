#include "core/findings/rules/image_rules.h"

#include "core/array/arithmetic.h"

#include <algorithm>

namespace rangelens {
namespace {

bool hasNonFinite(const Link& link) {
    if (!isFloat(link.dtype()))
        return false;
    const Extremes& extremes = link.extremes();
    return extremes.hasNan || extremes.hasPositiveInfinity || extremes.hasNegativeInfinity;
}

std::vector<Proposal> guardedDivision(const Rewriter& rewriter, const Link& link) {
    const auto& sites = link.stage().site.arguments;
    if (!link.does(Change::Divide) || sites.empty())
        return {};
    const Span span = sites.back().value;
    const bool isBracketed = rewriter.textAt(span.between(span.begin - 1, span.begin)) == "(";
    const std::string divisor = std::string(rewriter.textAt(span)) + " + 1e-8";
    return {{"Keep the divisor away from zero", {replacing(span, isBracketed ? divisor : '(' + divisor + ')')}}};
}

std::string whyNonFinite(const Link& link) {
    if (link.previous() == nullptr)
        return "The file itself holds them";
    if (link.dtype() == DType::Float16 && link.intendedRange().high > highestOf(DType::Float16))
        return fmt::format("{} gives float16, which ends at 65504", link.name());
    const Interval input = link.previous()->measured();
    if (link.does(Change::Divide))
        return link.name() + (link.isAdaptive() && input.low == input.high
                                  ? " divided by zero, since every pixel of this file is the same"
                                  : " divided by zero");
    return fmt::format("{} has no finite result for some values in {}", link.name(), formatRange(input));
}

std::vector<Proposal> finiteProposals(const Rewriter& rewriter, const Chain& chain, const Link& link) {
    std::vector<Proposal> proposals = guardedDivision(rewriter, link);
    const std::string library = link.value().kind == Kind::Tensor ? "torch" : "np";
    if (link.previous() == nullptr)
        proposals.push_back(
            {"Replace them with zero", wrapSource(rewriter, chain, library + ".nan_to_num($, posinf=0, neginf=0)")});
    else if (link.dtype() == DType::Float16 && link.previous()->dtype() != DType::Float16)
        proposals.push_back(
            {"Use float32", rewriter.replace(link.stage(), castPattern(link.previous()->value(), DType::Float32))});
    return proposals;
}

std::optional<Suspicion> hiddenDivisionByZero(const Chain& chain) {
    const Link* link = findLink(chain.steps(), [](const Link& step) {
        // `float(x.max())` is a plain number by the time it is used.
        return step.effect().divisorCanBeZero || (step.does(Change::Divide) && step.isAdaptive() &&
                                                  step.effect().operand == step.previous()->measured().high);
    });
    if (link == nullptr)
        return std::nullopt;
    return Suspicion{
        .severity = Severity::Info,
        .link = link,
        .message =
            "This divides by a figure measured in the picture. That works here, but for a blank image or an empty "
            "mask the figure can be zero, and every value would become NaN.",
        .propose = [link](const Rewriter& rewriter) { return guardedDivision(rewriter, *link); }};
}

std::optional<Suspicion> checkNonFinite(const Chain& chain, const Evidence& /*evidence*/) {
    // To save passes, only the last float stages are measured, and the earlier ones only if those hold NaN or infinity.
    const bool isClean = findLink(chain.steps(),
                                  [](const Link& step) {
                                      return isInteger(step.dtype()) && hasNonFinite(*step.previous());
                                  }) == nullptr &&
                         !hasNonFinite(chain.last());
    const Link* link = isClean ? nullptr : findLink(chain.links(), hasNonFinite);
    if (link == nullptr)
        return hiddenDivisionByZero(chain);
    // A cast to integers hides them as some other number, which is no repair.
    const Link* gone = findLink(chain.after(*link), [](const Link& later) { return !hasNonFinite(later); });
    if (gone != nullptr && !isInteger(gone->dtype()))
        return std::nullopt;
    const Array affected = apply(Unary::Invert, apply(Unary::IsFinite, link->value().array));
    return Suspicion{
        .severity = link->previous() == nullptr ? Severity::Warning : Severity::Error,
        .link = link,
        .message = fmt::format("{} of the values are {}. {}. A single one turns a loss into NaN.", shareText(affected),
                               link->extremes().hasNan ? "NaN" : "infinite", whyNonFinite(*link)),
        .propose = [&chain, link](const Rewriter& rewriter) { return finiteProposals(rewriter, chain, *link); },
        .affected = affected};
}

} // namespace

Rule nonFiniteRule() {
    return {
        .id = "non-finite",
        .topic = Rule::Topic::Values,
        .symptom = "A loss of NaN.",
        .cause = "Division by zero on a blank image, float16 overflow, or NaN in the file.",
        .fix = "Add a small number; use float32; replace them.",
        .example = {Example::File::Blank, "x = ToTensor()(Image.open(path))\nx / x.max()",
                    "x = ToTensor()(Image.open(path))\nx / (x.max() + 1e-8)"},
        .check = checkNonFinite,
        .causes = {"*"},
    };
}

} // namespace rangelens
