#include "core/findings/rules/image_rules.h"

namespace rangelens {
namespace {

bool adjustsFloatColours(const Link& link) {
    return adjustsColours(link) && isFloat(link.dtype());
}

/// The step after which the values were first centred on zero, if one did that.
const Link* firstCentring(const Chain& chain) {
    for (const Standardising& step : standardisingsIn(chain.steps()))
        if (step.last->scale() == Scale::Signed || (step.last->scale() == Scale::Standardised &&
                                                    (!step.isByHand() || step.means.front() != step.means.back())))
            return step.last;
    return nullptr;
}

/// Clipping that the code asks for is a mistake only if its limits belong to another scale than the values.
bool clipsForAnotherScale(const Link& link, const Link* centring) {
    const Link& input = *link.previous();
    const Interval kept = link.measured();
    if (input.scale() == Scale::Bytes && kept.high == 1)
        return true;
    if (input.scale() == Scale::Words && input.nominal().high > 60000 && kept.high == 255)
        return true;
    const bool wasStandardised = centring != nullptr && centring->index() < link.index();
    return wasStandardised && kept.low == 0 && input.nominal().low < -0.6 * input.nominal().high;
}

/// The range that the step cut its input off at, in the input's units.
std::optional<Interval> limitsOf(const Link& link, const Link* centring) {
    const Link& input = *link.previous();
    if (link.is({"convert", "Grayscale", "cv2.convertScaleAbs"}) && link.dtype() == DType::UInt8 &&
        input.dtype() != DType::UInt8) {
        const double gain = link.is({"cv2.convertScaleAbs"}) && link.gain() > 0 ? link.gain() : 1;
        return link.is({"cv2.convertScaleAbs"}) && input.scale() != Scale::Words
                   ? std::nullopt
                   : std::optional(Interval{-1 / gain, 256 / gain});
    }
    if (adjustsFloatColours(link) && input.scale() != Scale::Unit && link.measured().low >= 0 &&
        link.measured().high <= 1)
        return Interval{0, 1};
    if (link.is({"clip"}) && clipsForAnotherScale(link, centring))
        return link.measured();
    return std::nullopt;
}

std::vector<Proposal> unclippingProposals(const Rewriter& rewriter, const Chain& chain, const Link& link) {
    const Stage& stage = link.stage();
    const Link& input = *link.previous();
    if (input.value().kind == Kind::Pil) {
        const auto through = [&](const char* scaled) {
            return rewriter.wrapInput(stage, fmt::format("Image.fromarray(({}).astype(np.uint8))", scaled));
        };
        return {{"Scale the 16 bits down to 8 first", input.measured().high > 16384 && input.measured().high <= 65535
                                                          ? through("np.array($) // 257")
                                                          : Edits{}},
                {"Stretch the values to 0..255 first", through("np.array($) / np.array($).max() * 255")}};
    }
    if (input.scale() == Scale::Bytes || input.scale() == Scale::Words) {
        const char* divisor = input.scale() == Scale::Bytes ? "255" : "257";
        return {
            {fmt::format("Divide by {} first", divisor), rewriter.wrapInput(stage, fmt::format("$ / {}", divisor))}};
    }
    const Link* normalize = findLink(chain.upTo(input), [](const Link& step) { return step.is({"Normalize"}); });
    if (normalize != nullptr && adjustsFloatColours(link)) {
        const std::string_view code = rewriter.textAt(stage.site.whole);
        return {{fmt::format("Move {} before `Normalize`", link.name()),
                 rewriter.remove(stage) +
                     rewriter.insertBefore(normalize->stage(), code.substr(rewriter.moduleOf(stage).size()))}};
    }
    return {{"Undo the normalisation first", undoStandardising(rewriter, chain, link)}};
}

std::optional<Suspicion> checkValuesClipped(const Chain& chain, const Evidence& /*evidence*/) {
    const Link* centring = firstCentring(chain);
    std::optional<Suspicion> hidden;
    for (const Link& link : chain.steps()) {
        const std::optional<Interval> limits = limitsOf(link, centring);
        if (!limits)
            continue;
        const Link& input = *link.previous();
        const Array cut = outside(input.value().array, *limits);
        const Index count = countTrue(cut);
        const std::string kept = link.dtype() == DType::UInt8 ? "0..255" : formatRange(*limits);
        if (count == 0 && input.dtype() == DType::UInt16)
            hidden = {Severity::Info, &link,
                      fmt::format("{} does not scale 16 bits down; it cuts them off. This file is safe, but in one "
                                  "with values above 255 they would all become 255.",
                                  link.name())};
        // A little overshoot from resizing is meant to be cut off.
        if (count == 0 || (isFloat(input.dtype()) && input.scale() == Scale::Bytes && limits->high > 200) ||
            (link.is({"clip"}) && count < cut.size() / 20))
            continue;
        const bool isAligned = cut.shape() == link.value().shape();
        return Suspicion{
            .link = &link,
            .message = fmt::format(
                "{} cuts values off at {}, but these are {}. {} of them were clipped, and their detail is gone.",
                link.name(), kept, rangeText(input), shareText(cut)),
            .propose = [&](const Rewriter& rewriter) { return unclippingProposals(rewriter, chain, link); },
            .affected = isAligned ? std::optional(cut) : std::nullopt};
    }
    return hidden;
}

} // namespace

Rule valuesClippedRule() {
    return {"values-clipped",
            Role::Image,
            checkValuesClipped,
            {"precision-lost", "normalize-mismatch", "wrong-scale-for-dtype"}};
}

} // namespace rangelens
