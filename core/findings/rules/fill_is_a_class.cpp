#include "core/analysis/alignment.h"
#include "core/analysis/comparison.h"
#include "core/findings/rules/mask_rules.h"

#include <algorithm>

namespace rangelens {
namespace {

/// Mirroring or repeating the edge extends the image in the same way, so its labels are true.
bool addsFill(const Link& link) {
    return !link.effect().extendsEdge && fillOf(link.previous()->labels().map.ids, link.labels().map.ids);
}

/// What the fill of `link` is at the end, if a crop has left any.
std::optional<double> finalFill(const Chain& chain, const Link& link) {
    const Link* nextFilling = findLink(chain.after(link), addsFill);
    const Link& end = nextFilling != nullptr ? *nextFilling->previous() : chain.last();
    const Value& input = link.previous()->labels().map.ids;
    if (!fillOf(input, end.labels().map.ids))
        return std::nullopt;
    // Read at the step itself: after a later resize, a corner that is barely outside may show a real pixel.
    std::optional<double> fill = fillOf(input, link.labels().map.ids);
    for (const Link& later : chain.after(link)) {
        const std::vector<LabelPair>& changes = later.labels().changes;
        const auto change = std::ranges::find_if(changes, [&](auto& pair) { return pair.before == fill; });
        fill = change != changes.end() ? change->after : fill;
    }
    return fill;
}

Edits fillingWith(const Rewriter& rewriter, const Link& link, const std::string& fill, bool isShared) {
    const Stage& stage = link.stage();
    if (isShared)
        return stage.api == Api::V2 && stage.argument("fill") != nullptr
                   ? rewriter.setArgument(stage, "fill", "{tv_tensors.Mask: " + fill + ", 'others': 0}")
                   : Edits{};
    for (const std::string_view parameter : {"fillcolor", "fill", "constant_values", "value"})
        if (stage.argument(parameter) != nullptr)
            return rewriter.setArgument(stage, parameter, fill);
    if (!rewriter.calls(stage, {"CenterCrop"}))
        return {};
    const auto growth = [&](char axis) {
        return lengthAlong(link.value(), axis) - lengthAlong(link.previous()->value(), axis);
    };
    // Even, so that the middle is rounded as it was.
    const Index border = (std::max(growth('H'), growth('W')) + 3) / 4 * 2;
    return stage.form == Form::Transform
               ? rewriter.insertBefore(stage, fmt::format("Pad({}, fill={})", border, fill))
               : rewriter.wrapInput(stage,
                                    fmt::format("{}pad($, {}, fill={})", rewriter.moduleOf(stage), border, fill));
}

std::optional<Suspicion> hiddenFill(const Chain& chain, double ignored) {
    const Link* link = findLink(chain.steps(), [&](const Link& step) {
        return step.effect().possibleFill.value_or(ignored) != ignored && !addsFill(step);
    });
    if (link == nullptr)
        return std::nullopt;
    return Suspicion{.severity = Severity::Info,
                     .link = link,
                     .message = fmt::format("{} pads with a class instead of the ignore index {}. This crop missed the "
                                            "padding, but one nearer the edge will not.",
                                            link->name(), formatNumber(ignored))};
}

std::optional<Suspicion> checkFillIsAClass(const Chain& chain, const Evidence& evidence) {
    const Expectations& expectations = evidence.expectations;
    if (!expectations.ignoreIndex || !canBeJudged(chain) || chain.last().labels().map.coding != LabelCoding::Ids)
        return std::nullopt;
    const auto ignored = static_cast<double>(*expectations.ignoreIndex);
    for (const Link& link : chain.steps()) {
        const std::optional<double> fill = addsFill(link) ? finalFill(chain, link) : std::nullopt;
        if (!fill || fill == ignored || *fill < 0 || *fill >= static_cast<double>(expectations.classes.value_or(255)))
            continue;
        return Suspicion{
            .severity = Severity::Warning,
            .link = &link,
            .message = fmt::format("{} fills the area beyond the mask's edge with class {}, so the network is trained "
                                   "on pixels that are not in the picture. With the ignore index {}, the loss would "
                                   "leave them out.",
                                   link.name(), formatNumber(*fill), formatNumber(ignored)),
            .propose = [&, ignored](const Rewriter& rewriter) -> std::vector<Proposal> {
                // A later step may turn 255 into an ignore index that the dtype cannot hold yet.
                const bool fits = ignored >= lowestOf(link.dtype()) && ignored <= highestOf(link.dtype());
                return {{"Fill with the ignore index", fillingWith(rewriter, link, formatNumber(fits ? ignored : 255),
                                                                   isSharedWithImage(link.stage(), evidence))}};
            },
            .affected = pixelsBeyond(link.previous()->value(), link.value())};
    }
    return hiddenFill(chain, ignored);
}

} // namespace

Rule fillIsAClassRule() {
    return {
        .id = "fill-is-a-class",
        .topic = Rule::Topic::Masks,
        .symptom = "The network learns that borders and corners are background.",
        .cause = "Padding, rotation or a crop beyond the edge filled with a class, although `--ignore-index` is given.",
        .fix = "Fill with the ignore index.",
        .example = {Example::File::Mask,
                    "Pad(4)(Image.open(path))",
                    "Pad(4, fill=255)(Image.open(path))",
                    {.ignoreIndex = 255}},
        .role = Role::Mask,
        .check = checkFillIsAClass,
    };
}

} // namespace rangelens
