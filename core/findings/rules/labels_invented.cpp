#include "core/findings/blending.h"
#include "core/findings/rules/mask_rules.h"

#include <algorithm>

namespace rangelens {
namespace {

bool isInventedLabel(const Label& label) {
    return label.isInvented;
}

std::string inventionOpening(const Link& link) {
    if (link.previous() == nullptr)
        return "The mask is a JPEG, whose compression scatters new values around every edge";
    const std::string_view reason = link.effect().whyItBlends;
    return fmt::format("{} blends neighbouring labels as if they were brightness{}{}", link.name(),
                       reason.empty() ? "" : ", since ", reason);
}

std::string inventedValuesText(const LabelTable& table) {
    const Label* commonest = nullptr;
    for (const Label& label : table.labels)
        if (label.isInvented && (commonest == nullptr || label.pixels > commonest->pixels))
            commonest = &label;
    const Index count = std::ranges::count_if(table.labels, isInventedLabel);
    return fmt::format("{} of the pixels have {} {}", formatShare(table.inventedPixels(), table.pixels()),
                       count == 1 ? "a value that is no class:"
                                  : formatCount(count) + " values that are no class, such as",
                       table.map.textOf(commonest->value));
}

std::vector<Proposal> cleaningProposals(const Rewriter& rewriter, const Chain& chain) {
    const Link& source = chain.source();
    if (source.labels().fates.size() != 2 || source.labels().map.coding != LabelCoding::Ids)
        return {};
    const std::string high = formatNumber(source.labels().fates.back().source);
    const auto middle = static_cast<int>(source.labels().fates.back().source / 2);
    const std::string pattern =
        source.value().kind == Kind::Pil       ? fmt::format("$.point(lambda v: {} if v > {} else 0)", high, middle)
        : source.value().kind == Kind::NdArray ? fmt::format("($ > {}).astype(np.uint8) * {}", middle, high)
                                               : fmt::format("($ > {}).to(torch.uint8) * {}", middle, high);
    return {{"Cut the values at the middle first, and store masks as PNG", wrapSource(rewriter, chain, pattern)}};
}

Suspicion invention(const Chain& chain, const Link& link, const Evidence& evidence, const std::string& effect) {
    const auto propose = [&](const Rewriter& rewriter) {
        if (link.previous() == nullptr)
            return cleaningProposals(rewriter, chain);
        const Proposal direct = link.does(Move::Blur)
                                    ? Proposal{"Do not blur the mask", rewriter.remove(link.stage())}
                                    : Proposal{"Copy the nearest label", useNearest(rewriter, link.stage())};
        return sparingTheImage(rewriter, chain, link, evidence, {direct});
    };
    Suspicion suspicion{.link = &link, .message = inventionOpening(link) + ". " + effect + '.', .propose = propose};
    if (link.labels().inventedPixels() > 0)
        suspicion.affected = pixelsWhere(link, isInventedLabel);
    return suspicion;
}

/// The last link before the pixels move again.
const Link& endOfStay(const Chain& chain, const Link& link) {
    const Link* moved = findLink(chain.after(link), [](const Link& step) { return step.labels().changes.empty(); });
    return moved != nullptr ? *moved->previous() : chain.last();
}

/// What is wrong with the result although no new value is left in it. `remapping` is the next step that renumbers.
std::optional<Suspicion> disguisedInvention(const Chain& chain, const Link& link, const Link* remapping,
                                            const Evidence& evidence) {
    if (const std::optional<UnevenCut> cut = unevenCutAfter(chain, link))
        return invention(chain, link, evidence,
                         fmt::format("{}. {} does not cut them at the middle, so the objects {}",
                                     inventedValuesText(link.labels()), cut->link->name(),
                                     cut->grows ? "grow" : "shrink"));
    const Link* input = link.previous();
    if (classCount((input != nullptr ? *input : link).labels()) < 3 || link.labels().map.coding == LabelCoding::OneHot)
        return std::nullopt;
    const Link& end = endOfStay(chain, link);
    if (const std::optional<Array> strays = input != nullptr ? strayPixels(*input, end) : std::nullopt) {
        Suspicion suspicion = invention(chain, link, evidence,
                                        fmt::format("Where two classes meet, the blend is the id of a third, so {} of "
                                                    "the pixels have a class that was never there",
                                                    shareText(*strays)));
        if (strays->size() == link.value().array.size())
            suspicion.affected = strays->reshaped(link.value().shape());
        return suspicion;
    }
    if (remapping == nullptr || remapping->previous()->labels().inventedPixels() == 0 || input == nullptr)
        return std::nullopt;
    return invention(chain, link, evidence,
                     fmt::format("{}. {} then takes them for classes, which moves the edges",
                                 inventedValuesText(remapping->previous()->labels()), remapping->name()));
}

std::optional<Suspicion> dithering(const Chain& chain) {
    const Link* link = findLink(chain.steps(), [](const Link& step) {
        return step.does(Move::ConvertColours) &&
               (step.value().mode == Mode::Bilevel || step.value().mode == Mode::P) &&
               step.labels().changes.size() > step.previous()->labels().labels.size();
    });
    if (link == nullptr)
        return std::nullopt;
    const std::vector<LabelPair>& changes = link->labels().changes;
    const auto split =
        std::ranges::adjacent_find(changes, [](auto& left, auto& right) { return left.before == right.before; });
    if (split == changes.end())
        return std::nullopt;
    return Suspicion{.link = link,
                     .message = fmt::format("{} dithers: it draws a shade as a pattern of dots. Class {} became a "
                                            "mixture of {} and {}.",
                                            link->name(), link->previous()->labels().map.textOf(split->before),
                                            formatNumber(split->after), formatNumber(split[1].after)),
                     .propose = [link](const Rewriter& rewriter) -> std::vector<Proposal> {
                         if (link->value().mode == Mode::P)
                             return {
                                 {"Do not dither", rewriter.setArgument(link->stage(), "dither", "Image.Dither.NONE")}};
                         return {{"Keep the labels as they are", rewriter.remove(link->stage())}};
                     }};
}

std::optional<Suspicion> hiddenInvention(const Chain& chain) {
    const Link* link = findLink(chain.steps(), [](const Link& step) {
        const LabelTable& table = step.labels();
        return blends(step) && table.inventedPixels() == 0 && table.map.coding != LabelCoding::OneHot &&
               step.previous()->dtype() != DType::Bool;
    });
    if (link == nullptr || findLink(chain.after(*link), isThreshold) != nullptr)
        return std::nullopt;
    return Suspicion{.severity = Severity::Info,
                     .link = link,
                     .message = inventionOpening(*link) +
                                ". That invented nothing here, but it will in a mask where ids that are not "
                                "neighbours meet, such as 0 and 2 or 0 and 255."};
}

std::optional<Suspicion> checkLabelsInvented(const Chain& chain, const Evidence& evidence) {
    if (!showsDamage(chain))
        return std::nullopt;
    if (std::optional<Suspicion> suspicion = dithering(chain))
        return suspicion;
    if (chain.last().labels().inventedPixels() > 0) {
        const Link* link = &chain.last();
        while (link->previous() != nullptr && link->previous()->labels().inventedPixels() > 0)
            link = link->previous();
        if (link->labels().map.coding != LabelCoding::OneHot)
            return invention(chain, *link, evidence, inventedValuesText(link->labels()));
    }
    const Link* remapping = &chain.source();
    for (const Link& link : chain.links()) {
        const bool mayInvent = link.previous() == nullptr ? link.labels().inventedPixels() > 0 : blends(link);
        if (!mayInvent)
            continue;
        if (remapping != nullptr && remapping->index() <= link.index())
            remapping = findLink(chain.after(link), remapsOnPurpose);
        if (std::optional<Suspicion> suspicion = disguisedInvention(chain, link, remapping, evidence))
            return suspicion;
    }
    return hiddenInvention(chain);
}

} // namespace

Rule labelsInventedRule() {
    return {
        .id = "labels-invented",
        .topic = Rule::Topic::Masks,
        .symptom = "New ids, or a third class, along the edges; or objects that grow or shrink.",
        .cause = "Smooth resizing or rotation, blurring, JPEG or dithering. The third argument of `cv2.resize` is "
                 "`dst`, so a filter passed there is ignored.",
        .fix = "Use nearest-neighbour sampling, and store masks as PNG. A two-valued mask may be blended, then cut at "
               "the middle.",
        .example = {Example::File::Mask, "Image.open(path).resize((20, 20))",
                    "Image.open(path).resize((20, 20), Image.NEAREST)"},
        .role = Role::Mask,
        .check = checkLabelsInvented,
        .causes = {"labels-out-of-range", "labels-merged"},
    };
}

} // namespace rangelens
