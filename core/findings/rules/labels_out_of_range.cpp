#include "core/findings/rules/mask_rules.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

/// What torch's losses ignore unless told otherwise.
constexpr std::int64_t defaultIgnoreIndex = -100;

double ignoredLabel(const Expectations& expectations) {
    return static_cast<double>(expectations.ignoreIndex.value_or(defaultIgnoreIndex));
}

bool isRuledOut(double label, const Expectations& expectations) {
    // A loss with one output still takes 0 and 1.
    const auto classes = static_cast<double>(std::max<std::int64_t>(expectations.classes.value_or(0), 2));
    return label != ignoredLabel(expectations) && (label < 0 || label >= classes || label != std::floor(label));
}

/// The advice for these offending labels, and a pattern that follows it.
struct Renumbering {
    std::string advice;
    std::string summary = {};
    std::string pattern = {};
};

Renumbering renumberingFor(const Chain& chain, const std::vector<double>& offenders, const Expectations& expectations) {
    const Link& last = chain.last();
    const std::string ids = last.value().kind == Kind::Pil ? "np.array($)" : "$";
    const double offender = offenders.front();
    if (offenders.size() > 1)
        return {};
    if (offender == 255 && expectations.classes <= 2 && classCount(last.labels()) <= 2 &&
        last.labels().find(1) == nullptr)
        return {" A mask of 0 and 255 has to become 0 and 1.", "Turn 255 into 1", ids + " // 255"};
    if (offender == static_cast<double>(*expectations.classes) && last.labels().find(0) == nullptr &&
        last.labels().find(ignoredLabel(expectations)) == nullptr)
        return {" These ids count from 1, and a loss counts from 0.", "Count the classes from 0", ids + " - 1"};
    if (offender != 255 && offender != 65535 && offender >= 0)
        return {};
    const bool isTensor = last.value().kind == Kind::Tensor;
    const std::string wide = castPattern(last.value(), DType::Int64);
    std::string pattern = fmt::format("{}.where({} == {}, {}, {})", isTensor ? "torch" : "np", ids,
                                      formatNumber(offender), formatNumber(ignoredLabel(expectations)), wide);
    // Code that draws at random must not run twice, and long code reads badly when it is repeated.
    constexpr std::size_t longestRepeatedCode = 40;
    if (!last.stage().drawn.empty() || last.stage().form == Form::Transform ||
        last.stage().code.size() > longestRepeatedCode) {
        std::ranges::replace(pattern, '$', 'm');
        pattern = "(lambda m: " + pattern + ")($)";
    }
    return {fmt::format(" If {} marks pixels to leave out, make it the ignore index.", formatNumber(offender)),
            fmt::format("Turn {} into {}, which the loss ignores", formatNumber(offender),
                        formatNumber(ignoredLabel(expectations))),
            pattern};
}

Edits assigning(const Rewriter& rewriter, const Step& step, std::int64_t label) {
    const Span span = step.site.whole;
    const std::size_t sign = rewriter.textAt(span).rfind('=');
    if (!span.isWritten() || sign == std::string_view::npos)
        return {};
    return {replacing(span.between(span.begin + static_cast<int>(sign), span.end), fmt::format("= {}", label))};
}

std::optional<Suspicion> checkLabelsOutOfRange(const Chain& chain, const Evidence& evidence) {
    const Expectations& expectations = evidence.expectations;
    const LabelTable& table = chain.last().labels();
    if (!expectations.classes || !canBeJudged(chain) || table.map.coding == LabelCoding::OneHot)
        return std::nullopt;
    const std::string allowed = fmt::format("With {} classes the loss takes ids 0..{}", *expectations.classes,
                                            std::max<std::int64_t>(*expectations.classes - 1, 1));
    if (table.map.coding == LabelCoding::Colours)
        return Suspicion{.link = &chain.last(),
                         .message = fmt::format("{}, but the mask holds colours such as {}. Give each colour an id.",
                                                allowed, table.map.textOf(table.labels.back().value))};
    std::vector<double> offenders;
    Index pixels = 0;
    for (const Label& label : table.labels) {
        if (isRuledOut(label.value, expectations)) {
            offenders.push_back(label.value);
            pixels += label.pixels;
        }
    }
    if (offenders.empty())
        return std::nullopt;
    const Link* link = &chain.last();
    while (link->previous() != nullptr && link->previous()->labels().find(offenders.back()) != nullptr)
        link = link->previous();
    const Renumbering renumbering = renumberingFor(chain, offenders, expectations);
    return Suspicion{
        .link = link,
        .message =
            fmt::format("{}, but {} of the pixels have {}{}.{}", allowed, formatShare(pixels, table.pixels()),
                        offenders.size() == 1 ? "the id " : fmt::format("{} other ids, such as ", offenders.size()),
                        formatNumber(offenders.back()), renumbering.advice),
        .propose = [&, link, renumbering](const Rewriter& rewriter) -> std::vector<Proposal> {
            if (rewriter.calls(link->stage(), {"operator.setitem"}) && expectations.ignoreIndex)
                return {{"Assign the ignore index", assigning(rewriter, link->stage(), *expectations.ignoreIndex)}};
            if (renumbering.pattern.empty())
                return {};
            return {{renumbering.summary, wrapMaskResult(rewriter, chain, renumbering.pattern)}};
        },
        .affected = pixelsWhere(*link, [&](const Label& label) { return isRuledOut(label.value, expectations); })};
}

} // namespace

Rule labelsOutOfRangeRule() {
    return {
        .id = "labels-out-of-range",
        .topic = Rule::Topic::Masks,
        .symptom = "The loss raises \"Target is out of bounds\", or a device-side assert.",
        .cause = "An id is neither below `--classes` nor the ignore index, which is -100 unless given. Usual causes "
                 "are 255 for the object or for void, and ids that count from 1.",
        .fix = "Renumber the ids, or give the loss that ignore index.",
        .example = {Example::File::Mask,
                    "(np.array(Image.open(path)) > 0) * 255",
                    "(np.array(Image.open(path)) > 0) * 1",
                    {.classes = 2}},
        .role = Role::Mask,
        .check = checkLabelsOutOfRange,
    };
}

} // namespace rangelens
