#include "core/findings/rules/mask_rules.h"

#include <algorithm>

namespace rangelens {
namespace {

/// A step that turns 0/255 into 0/1, and so leaves nothing of small ids.
bool expectsBlackAndWhite(const Link& link) {
    // People cut such masks at 100, 127, 128 or 200, or divide by 255.
    constexpr Interval usualCuts = {100, 255};
    return link.does({Change::Threshold, Change::RoundDown}) && usualCuts.contains(link.effect().operand.value_or(0)) &&
           link.labels().labels.size() == 1 && link.previous()->measured().high < usualCuts.low;
}

bool staysMerged(const Chain& chain, const Link& link, const Collision& collision) {
    const LabelTable& before = link.previous()->labels();
    const std::vector<Label>& labels = chain.last().labels().labels;
    const auto holds = [&](const Label& label, double earlier) {
        return std::ranges::binary_search(label.sources, before.find(earlier)->sources.front());
    };
    return std::ranges::any_of(
        labels, [&](const Label& label) { return holds(label, collision.first) && holds(label, collision.second); });
}

bool mergesByAccident(const Chain& chain, const Link& link) {
    // One channel of a colour, or its grey, is often only a step towards telling some colours apart.
    const bool dropsColour = link.previous()->labels().map.coding == LabelCoding::Colours;
    if (dropsColour)
        return (isConversion(link) || link.does(Move::Select)) &&
               findLink(chain.after(link), remapsOnPurpose) == nullptr;
    return isConversion(link) || expectsBlackAndWhite(link);
}

std::string whyMerged(const Link& link) {
    if (link.previous()->labels().map.coding == LabelCoding::Colours)
        return "keeps one number of each colour";
    if (!isConversion(link))
        return fmt::format("suits a mask of 0 and 255, but this one holds {}", rangeText(*link.previous()));
    if (isFloat(link.previous()->dtype()) && !isFloat(link.dtype()) && link.previous()->measured().high <= 255)
        return "cuts off the fractions";
    return link.value().kind == Kind::Pil
               ? fmt::format("gives mode {}, which cannot hold {}", nameOf(link.value().mode),
                             rangeText(*link.previous()))
               : fmt::format("gives {}, which cannot hold {}", nameOf(link.dtype()), rangeText(*link.previous()));
}

Suspicion merging(const Link& link, const Collision& collision) {
    const LabelTable& before = link.previous()->labels();
    const auto propose = [&link](const Rewriter& rewriter) -> std::vector<Proposal> {
        if (link.previous()->labels().map.coding == LabelCoding::Colours)
            return {};
        if (isConversion(link))
            return wideningProposals(rewriter, link);
        const std::string flags = link.dtype() == DType::Bool ? "$ > 0" : "($ > 0) * 1";
        return {{"Take every id above 0 for an object", rewriter.calls(link.stage(), {"cv2.threshold"})
                                                            ? rewriter.setArgument(link.stage(), "thresh", "0")
                                                            : rewriter.replace(link.stage(), flags)}};
    };
    return {.link = &link,
            .message =
                fmt::format("{} {}. Classes {} and {} both became {}, and of {} classes {} left.", link.name(),
                            whyMerged(link), before.map.textOf(collision.first), before.map.textOf(collision.second),
                            link.labels().map.textOf(collision.label), classCount(before),
                            classCount(link.labels()) == 1 ? "1 is" : formatCount(classCount(link.labels())) + " are"),
            .propose = propose,
            .affected = pixelsWhere(link, &Label::isMerged)};
}

std::optional<Suspicion> mergingByLoader(const Chain& chain, const Evidence& evidence) {
    const Link& source = chain.source();
    const Value& file = maskFileOf(chain, evidence);
    if (!source.effect().loading.mayDropBits || file.dtype() != DType::UInt16 || source.dtype() != DType::UInt8)
        return std::nullopt;
    const LabelTable stored = labelTableOf(file);
    const bool merges = classCount(stored) > classCount(source.labels());
    return Suspicion{
        .severity = merges ? Severity::Error : Severity::Info,
        .link = &source,
        .message =
            source.name() + " keeps only the top 8 of this file's 16 bits, so ids 0..255 all become 0. " +
            (merges ? fmt::format("That leaves {} of its {} ids.", classCount(source.labels()), classCount(stored))
                    : "No two ids of this mask collide, but closer ones will."),
        .propose = [&source](const Rewriter& rewriter) -> std::vector<Proposal> {
            const auto withFlags = [&](std::string_view flags) {
                return Proposal{"Read all 16 bits", rewriter.setArgument(source.stage(), "flags", flags)};
            };
            return {withFlags("cv2.IMREAD_UNCHANGED"), withFlags("cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH")};
        }};
}

std::optional<Suspicion> checkLabelsMerged(const Chain& chain, const Evidence& evidence) {
    if (std::optional<Suspicion> suspicion = mergingByLoader(chain, evidence))
        return suspicion;
    for (const Link& link : chain.steps()) {
        const std::optional<Collision> collision = mergesByAccident(chain, link) ? collisionAt(link) : std::nullopt;
        if (collision && staysMerged(chain, link, *collision))
            return merging(link, *collision);
    }
    return std::nullopt;
}

std::string whyMergingIsUnchecked(const Chain& chain, const Evidence& /*evidence*/) {
    for (const Link& step : chain.steps()) {
        const bool isUnexplained =
            step.effect().isCompound && (step.does(Change::Remap) || step.effect().isPlacedRoughly);
        if (isUnexplained && step.labels().labels.size() < step.previous()->labels().labels.size())
            return fmt::format("{} leaves fewer labels, and its values do not show whether that is meant.",
                               step.name());
    }
    return {};
}

} // namespace

Rule labelsMergedRule() {
    return {
        .id = "labels-merged",
        .topic = Rule::Topic::Masks,
        .symptom = "Fewer classes than the file has.",
        .cause =
            "16-bit ids went through `uint8`, `convert(\"L\")` or `cv2.imread`; one channel was kept of a colour-coded "
            "mask; or a mask of 0 and 1 met `> 127`. Merging by assignment, `where` or a look-up is taken as meant.",
        .fix = "Use a wider dtype, `cv2.IMREAD_UNCHANGED`, or `> 0`.",
        .example = {Example::File::DeepMask, "cv2.imread(path, cv2.IMREAD_GRAYSCALE)",
                    "cv2.imread(path, cv2.IMREAD_UNCHANGED)"},
        .role = Role::Mask,
        .check = checkLabelsMerged,
        .causes = {"values-wrapped", "values-clipped", "labels-out-of-range"},
        .whyUnchecked = whyMergingIsUnchecked,
    };
}

} // namespace rangelens
