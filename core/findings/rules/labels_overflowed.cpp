#include "core/findings/rules/mask_rules.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

bool convertsIds(const Link& link) {
    return isConversion(link) && isInteger(link.dtype()) && link.dtype() != link.previous()->dtype() &&
           !scalesValues(link) && link.previous()->labels().map.coding == LabelCoding::Ids;
}

/// An id that does not fit the link's dtype, and that no later step gives back.
const LabelPair* lostId(const Chain& chain, const Link& link) {
    for (const LabelPair& pair : link.labels().changes) {
        const Label* before = link.previous()->labels().find(pair.before);
        // Void is written as 255 or as -1, and a cast is one way from either to the other.
        const bool isVoid = std::min(pair.before, pair.after) == -1 && std::max(pair.before, pair.after) >= 255;
        if (before == nullptr || before->sources.empty() || isVoid || std::abs(pair.before - pair.after) < 1)
            continue;
        const Label* last = chain.last().labels().find(pair.after);
        if (last != nullptr && std::ranges::binary_search(last->sources, before->sources.front()))
            return &pair;
    }
    return nullptr;
}

std::optional<Suspicion> overflowOfIds(const Chain& chain, bool clipping) {
    const std::string_view verb = clipping ? "cut off" : "wrapped around";
    std::optional<Suspicion> hidden;
    for (const Link& link : chain.steps()) {
        if (!convertsIds(link) || link.effect().saturates != clipping)
            continue;
        const Interval capacity = rangeOf(link.dtype());
        const std::string opening =
            fmt::format("{} gives {}, which holds only {}.", link.name(), nameOf(link.dtype()), formatRange(capacity));
        if (const LabelPair* lost = lostId(chain, link))
            return Suspicion{.link = &link,
                             .message = fmt::format("{} Larger ids were {}: {} became {}.", opening, verb,
                                                    formatNumber(lost->before), formatNumber(lost->after)),
                             .propose = [&link](const Rewriter& rewriter) { return wideningProposals(rewriter, link); },
                             .affected = pixelsThatWere(link, [&](const Label& label) {
                                 return label.value < capacity.low || label.value > capacity.high;
                             })};
        if (!hidden && chain.source().dtype() == DType::UInt16 && capacity.high < 65535 &&
            link.measured() == chain.source().measured())
            hidden = {.severity = Severity::Info,
                      .link = &link,
                      .message =
                          fmt::format("{} This 16-bit mask is safe, since its ids stop at {}, but ids above {} "
                                      "in another would be {}.",
                                      opening, formatNumber(link.measured().high), formatNumber(capacity.high), verb)};
    }
    return hidden;
}

} // namespace

Rule labelsWrappedRule() {
    const auto check = [](const Chain& chain, const Evidence&) { return overflowOfIds(chain, false); };
    return {
        .id = "values-wrapped",
        .topic = Rule::Topic::Masks,
        .symptom = "Id 300 has become 44, though no two ids collide.",
        .cause = "A cast has no room for it.",
        .fix = "Use a wider dtype.",
        .example = {Example::File::DeepMask, "np.array(Image.open(path)).astype(np.uint8)",
                    "np.array(Image.open(path)).astype(np.int64)"},
        .role = Role::Mask,
        .check = check,
        .causes = {"labels-out-of-range"},
    };
}

Rule labelsClippedRule() {
    const auto check = [](const Chain& chain, const Evidence&) { return overflowOfIds(chain, true); };
    return {
        .id = "values-clipped",
        .topic = Rule::Topic::Masks,
        .symptom = "Id 300 has become 255, though no two ids collide.",
        .cause = "`convert(\"L\")` has no room for it.",
        .fix = "Use a wider dtype.",
        .example = {Example::File::Mask, "Image.fromarray(np.array(Image.open(path), np.int32) + 1).convert('L')",
                    "Image.fromarray(np.array(Image.open(path), np.int32) + 1)"},
        .role = Role::Mask,
        .check = check,
        .causes = {"labels-out-of-range"},
    };
}

} // namespace rangelens
