#include "core/findings/rules/image_rules.h"

namespace rangelens {
namespace {

/// Above this, white is that of all 16 bits.
constexpr double leastFullWhite = 60000;
/// Standardised values reach about as far below zero as above; overshoot stays far short of this share.
constexpr double leastCentredShare = 0.6;
/// A 16-bit picture that ends below this would be nearly black if it were only divided by 257.
constexpr double leastBrightWord = 16384;
/// A limit above this is meant for 0..255.
constexpr double leastByteLimit = 200;
/// Overshoot from resizing, which is meant to be cut off, touches fewer than one value in so many.
constexpr Index rarityOfOvershoot = 20;

bool adjustsFloatColours(const Link& link) {
    return link.does(Change::AdjustColours) && isFloat(link.dtype());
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
    if (input.scale() == Scale::Words && input.nominal().high > leastFullWhite && kept.high == 255)
        return true;
    const bool wasStandardised = centring != nullptr && centring->index() < link.index();
    return wasStandardised && kept.low == 0 && input.nominal().low < -leastCentredShare * input.nominal().high;
}

/// The range that the step cut its input off at, in the input's units.
std::optional<Interval> limitsOf(const Link& link, const Link* centring) {
    const Link& input = *link.previous();
    if (link.effect().saturates && link.dtype() == DType::UInt8 && input.dtype() != DType::UInt8) {
        if (link.does(Move::ConvertColours))
            return Interval{-1, 256};
        const double gain = link.gain() > 0 ? link.gain() : 1;
        if (link.does(Change::Cast) && input.scale() == Scale::Words)
            return Interval{-1 / gain, 256 / gain};
    }
    if (adjustsFloatColours(link) && input.scale() != Scale::Unit && link.measured().low >= 0 &&
        link.measured().high <= 1)
        return Interval{0, 1};
    if (link.does(Change::Clip) && clipsForAnotherScale(link, centring))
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
        return {{"Scale the 16 bits down to 8 first",
                 input.measured().high > leastBrightWord && input.measured().high <= 65535
                     ? through("np.array($) // 257")
                     : Edits{}},
                {"Stretch the values to 0..255 first", through("np.array($) / np.array($).max() * 255")}};
    }
    if (input.scale() == Scale::Bytes || input.scale() == Scale::Words) {
        const char* divisor = input.scale() == Scale::Bytes ? "255" : "257";
        const std::string summary = fmt::format("Divide by {} first", divisor);
        const std::string pattern = fmt::format("$ / {}", divisor);
        // A step that reads its input twice, as `x[x > 1] = 1` does, needs both divided.
        return {{summary, stage.inputs.size() == 1 ? rewriter.wrapInput(stage, pattern) : Edits{}},
                {summary, rewriter.wrapResult(input.stage(), pattern)}};
    }
    const Link* normalize =
        findLink(chain.upTo(input), [](const Link& step) { return step.does(Change::Standardise); });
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
        const std::string kept = link.dtype() == DType::UInt8 && !link.does(Change::Clip) ? "0..255"
                                 : limits->low == limits->high                            ? formatNumber(limits->high)
                                                                                          : formatRange(*limits);
        if (count == 0 && input.dtype() == DType::UInt16)
            hidden = {Severity::Info, &link,
                      fmt::format("{} does not scale 16 bits down; it cuts them off. This file is safe, but in one "
                                  "with values above 255 they would all become 255.",
                                  link.name())};
        if (count == 0 || (isFloat(input.dtype()) && input.scale() == Scale::Bytes && limits->high > leastByteLimit) ||
            (link.does(Change::Clip) && count < cut.size() / rarityOfOvershoot))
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
    return {
        .id = "values-clipped",
        .topic = Rule::Topic::Values,
        .symptom = "Flat white or black areas.",
        .cause = "`convert` on 16 bits, `ColorJitter` after `Normalize`, or a clip meant for another scale, however it "
                 "is written.",
        .fix = "Scale first, or reorder the steps.",
        .example = {Example::File::Photo, "x = np.array(Image.open(path))\nx[x > 1] = 1\nx",
                    "x = np.array(Image.open(path)) / 255\nx[x > 1] = 1\nx"},
        .role = Role::Image,
        .check = checkValuesClipped,
        .causes = {"precision-lost", "normalize-mismatch", "wrong-scale-for-dtype"},
    };
}

} // namespace rangelens
