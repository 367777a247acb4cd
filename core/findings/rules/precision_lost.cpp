#include "core/findings/rules/image_rules.h"

#include "core/analysis/loading_loss.h"
#include "core/array/arithmetic.h"
#include "core/array/error.h"

#include <cmath>

namespace rangelens {
namespace {

/// With fewer, the file is more like a mask or a drawing, and has no gradation to lose.
constexpr Index manyLevels = 16;
/// A range this short holds two whole numbers at most.
constexpr double oneLevel = 1.1;
/// Dividing bytes by more, as by 255, leaves 0 and 1.
constexpr double mostByteDivisor = 200;
/// To be lost, at most one level in so many is left: after a cast, and after loading.
constexpr Index collapse = 4;
constexpr Index collapseOnLoading = 2;
/// A value this near a whole number was meant to be that number.
constexpr double roundingSlack = 0.1;

/// An integer step that leaves only a handful of levels between black and white, and is no deliberate threshold.
bool collapsesLevels(const Link& link) {
    const Link& input = *link.previous();
    if (!isInteger(link.dtype()) || !std::isfinite(link.gain()) ||
        link.does({Change::Remap, Change::Clip, Change::Threshold, Change::Unknown}))
        return false;
    if (isFloat(input.dtype())) {
        const Scale scale = input.scale();
        const bool isSmallScale = scale == Scale::Unit || scale == Scale::Signed || scale == Scale::Standardised;
        // Adding a half first is a way to round.
        return (isSmallScale && link.gain() == 1 && input.change().front().offset != 0.5) ||
               lengthOf(link.nominal()) < oneLevel;
    }
    const bool dropsLowByte =
        input.scale() == Scale::Words && isAbout(link.gain() * 256, 1) && lengthOf(link.intendedRange()) < manyLevels;
    return dropsLowByte || (input.scale() == Scale::Bytes && link.gain() < 1 / mostByteDivisor);
}

std::vector<Proposal> levelProposals(const Rewriter& rewriter, const Chain& chain, const Link& link) {
    const Stage& stage = link.stage();
    const Link& input = *link.previous();
    if (!isFloat(input.dtype()))
        return {
            {"Use true division", rewriter.replace(stage, fmt::format("$ / {}", formatNumber(1 / link.gain(), 5)))}};
    if (input.value().kind == Kind::Pil)
        return {{"Multiply by 255 first", rewriter.wrapInput(stage, "Image.fromarray(np.array($) * 255)")}};
    const bool isUnit = input.scale() == Scale::Unit;
    return {{"Multiply by 255 and round first", isUnit ? rewriter.wrapInput(stage, "($ * 255).round()") : Edits{}},
            {"Undo the normalisation first", isUnit ? Edits{} : undoStandardising(rewriter, chain, link)},
            {"Keep the values as floats", rewriter.remove(stage)}};
}

std::vector<Proposal> depthProposals(const Rewriter& rewriter, const Link& source) {
    if (!rewriter.calls(source.stage(), {"cv2.imread"}))
        return {};
    const bool hasFlags = !rewriter.argumentText(source.stage(), "flags").empty();
    const std::string flags =
        channelCount(source) == 1 || !hasFlags ? "cv2.IMREAD_UNCHANGED" : "cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH";
    const auto reading = [&](const std::string& text) {
        return hasFlags ? rewriter.setArgument(source.stage(), "flags", text)
                        : rewriter.appendArgument(source.stage(), text);
    };
    return {{"Read all 16 bits", reading(flags)},
            {"Read all 16 bits", reading("cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH")}};
}

/// `cv2.imread` reads 16 bits as 8 unless it is told otherwise, and Pillow does so for colours.
std::optional<Suspicion> lostOnLoading(const Chain& chain, const Inputs& inputs) {
    const Link& source = chain.source();
    const std::string loss =
        source.meaning().source == Source::File ? bitsLeftInFile(source.stage(), *inputs.file) : "";
    if (loss.empty())
        return std::nullopt;
    if (const Value& file = inputs.file->value(); file.dtype() == DType::UInt16) {
        const Index levels = countDistinct(file.array);
        if (levels < manyLevels || levels <= collapseOnLoading * countDistinct(source.value().array))
            return std::nullopt;
    }
    return Suspicion{
        .severity = Severity::Warning,
        .link = &source,
        .message =
            loss + (source.value().kind == Kind::Pil ? " `cv2.imread(path, cv2.IMREAD_UNCHANGED)` reads all 16." : ""),
        .propose = [&](const Rewriter& rewriter) { return depthProposals(rewriter, source); }};
}

std::optional<Suspicion> lostToTruncation(const Link& link) {
    const Link& input = *link.previous();
    if (link.dtype() != DType::UInt8 || !isFloat(input.dtype()) || link.scale() != Scale::Bytes ||
        !input.value().array.isTabled())
        return std::nullopt;
    const std::optional<Array> intended = link.intended();
    if (!intended)
        return std::nullopt;
    const Array shortfall = combine(Binary::Subtract, *intended, link.value().array, DType::Float64);
    const Array dropped = combine(Binary::Greater, shortfall, 1 - roundingSlack);
    const Interval range = extremesOf(choose(dropped, Array::filled(0, {}, DType::Float64), shortfall, DType::Float64))
                               .finite.value_or(Interval{});
    if (countTrue(dropped) == 0 || range.high > roundingSlack || range.low < -roundingSlack)
        return std::nullopt;
    return Suspicion{
        .severity = Severity::Info,
        .link = &link,
        .message = fmt::format(
            "{} cuts off fractions instead of rounding, so {} of the values came out one level too low. A picture "
            "looks the same, but it is not identical.",
            link.name(), shareText(dropped)),
        .propose = [&](const Rewriter& rewriter) -> std::vector<Proposal> {
            const std::string rounded = "($ * 255).round()" + castPattern(input.value(), DType::UInt8).substr(1);
            return {{"Round first", rewriter.wrapInput(link.stage(), link.gain() == 1 ? "$.round()" : rounded)}};
        },
        .affected = dropped};
}

std::optional<Suspicion> checkPrecisionLost(const Chain& chain, const Evidence& evidence) {
    if (std::optional<Suspicion> onLoading = lostOnLoading(chain, evidence.inputs))
        return onLoading;
    for (const Link& link : chain.steps()) {
        if (!collapsesLevels(link))
            continue;
        const Link& input = *link.previous();
        const Index before = countDistinct(input.value().array);
        const Index after = countDistinct(link.value().array);
        if (before < manyLevels || collapse * after > before)
            continue;
        return Suspicion{
            .link = &link,
            .message = fmt::format("{} keeps only whole numbers, and its input is {}. {} different values became {}.",
                                   link.name(), rangeText(input), formatCount(before), after),
            .propose = [&](const Rewriter& rewriter) { return levelProposals(rewriter, chain, link); }};
    }
    for (const Link& link : chain.steps())
        if (std::optional<Suspicion> truncation = lostToTruncation(link))
            return truncation;
    return std::nullopt;
}

} // namespace

Rule precisionLostRule() {
    return {
        .id = "precision-lost",
        .topic = Rule::Topic::Values,
        .symptom = "Only a few values remain. One level lost to truncation is an `info`.",
        .cause = "0..1 cast to an integer, `cv2.imread` on 16 bits, or Pillow on 16-bit colour.",
        .fix = "Multiply by 255 and round; read all bits.",
        .example = {Example::File::Photo, "ToTensor()(Image.open(path)).byte()",
                    "(ToTensor()(Image.open(path)) * 255).round().byte()"},
        .role = Role::Image,
        .check = checkPrecisionLost,
        .causes = {"scaled-twice", "normalize-mismatch", "not-scaled", "values-wrapped", "wrong-scale-for-dtype"},
    };
}

} // namespace rangelens
