#include "core/findings/rules/image_rules.h"

namespace rangelens {
namespace {

/// A result that spans less has been scaled down by some later step.
constexpr double leastByteSpan = 100;
/// A larger mean cannot be meant for 0..1.
constexpr double mostUnitMean = 2;
/// Dividing by 20 or more, as by a std for 0..255, takes the values off that scale.
constexpr double mostScalingGain = 0.05;

/// A step that people count on to give 0..1, and that left 0..255 as it was.
bool failedToScale(const Link& link) {
    if (link.scale() != Scale::Bytes || link.gain() != 1 || link.effect().isSkipped)
        return false;
    return link.does(Change::ScaleToUnit) || (link.does(Change::ScaleToDtype) && isFloat(link.dtype()));
}

/// The first such step whose factor of 255 is still there at the end, and not because the rest works on that scale.
const Link* lastingFailure(const Chain& chain) {
    if (lengthOf(chain.last().nominal()) < leastByteSpan || findLink(chain.steps(), failedToScale) == nullptr)
        return nullptr;
    int lastStandardising = -1;
    int lastOnBytes = -1;
    for (const Standardising& one : standardisingsIn(chain.steps())) {
        lastStandardising = one.first->index();
        lastOnBytes = one.means.front() > mostUnitMean ? lastStandardising : lastOnBytes;
    }
    const LastLink scaling(chain, [](const Link& step) { return step.gain() < mostScalingGain || step.isAdaptive(); });
    const bool isUsed =
        chain.isComplete() || (chain.failed() != nullptr && chain.failed()->effect.change == Change::Standardise);
    return findLink(chain.steps(), [&](const Link& link) {
        return failedToScale(link) && (isFloat(chain.last().dtype()) || chain.last().dtype() == link.dtype()) &&
               lastOnBytes <= link.index() && !scaling.comesAfter(link) && (isUsed || lastStandardising > link.index());
    });
}

std::string whyNotScaled(const Link& link) {
    const std::string_view dtype = nameOf(link.previous()->dtype());
    if (link.does(Change::ScaleToUnit))
        return fmt::format("{} divides by 255 only when it gets uint8, and it got {}", link.name(), dtype);
    if (isFloat(link.previous()->dtype()))
        return fmt::format("{} takes {} values to be in 0..1 already", link.name(), dtype);
    return fmt::format("{} changes only the dtype unless it has `scale=True`", link.name());
}

std::vector<Proposal> scalingProposals(const Rewriter& rewriter, const Link& link) {
    std::vector<Proposal> proposals;
    const Link& input = *link.previous();
    if (rewriter.calls(link.stage(), {"ToDtype"}) && input.dtype() == DType::UInt8)
        proposals.push_back({"Add `scale=True`", rewriter.setArgument(link.stage(), "scale", "True")});
    if (input.previous() != nullptr && input.previous()->dtype() == DType::UInt8 && input.gain() == 1 &&
        rewriter.calls(input.stage(), {"numpy.ndarray.astype", "numpy.array", "torch.Tensor.float"}))
        proposals.push_back(
            {"Keep the values as uint8 until they are scaled", rewriter.calls(input.stage(), {"numpy.array"})
                                                                   ? rewriter.removeArgument(input.stage(), "dtype")
                                                                   : rewriter.remove(input.stage())});
    proposals.push_back({"Divide by 255", rewriter.wrapResult(link.stage(), "$ / 255")});
    return proposals;
}

std::optional<Suspicion> integersIntoNormalize(const Chain& chain) {
    const Step* failed = chain.failed();
    const Link& last = chain.last();
    if (failed == nullptr || failed->effect.change != Change::Standardise || last.value().kind != Kind::Tensor ||
        isFloat(last.dtype()))
        return std::nullopt;
    const bool isDeep = last.measured().high > 255;
    return Suspicion{.link = &last,
                     .message = fmt::format("`Normalize` needs floats in 0..1, but gets {} values of {}.",
                                            nameOf(last.dtype()), rangeText(last)),
                     .propose = [=, &last](const Rewriter& rewriter) -> std::vector<Proposal> {
                         const bool converts = last.dtype() == DType::UInt8 && !failed->application.isWritten();
                         return {
                             {"Scale to floats in 0..1 first",
                              converts ? rewriter.insertBefore(*failed, "ConvertImageDtype(torch.float32)") : Edits{}},
                             {"Scale to floats in 0..1 first",
                              rewriter.wrapInput(*failed, isDeep ? "$.float() / 65535" : "$.float() / 255")}};
                     },
                     .step = failed};
}

std::optional<Suspicion> checkNotScaled(const Chain& chain, const Evidence& /*evidence*/) {
    const Link* link = lastingFailure(chain);
    if (link == nullptr)
        return integersIntoNormalize(chain);
    return Suspicion{.severity = Severity::Warning,
                     .link = link,
                     .message =
                         fmt::format("The values were not scaled: they are {}, where a network expects 0..1. {}.",
                                     rangeText(*link), whyNotScaled(*link)),
                     .propose = [link](const Rewriter& rewriter) { return scalingProposals(rewriter, *link); }};
}

} // namespace

Rule notScaledRule() {
    return {
        .id = "not-scaled",
        .topic = Rule::Topic::Scale,
        .symptom = "Floats of 0..255; a loss that starts huge.",
        .cause = "`ToTensor` scales only uint8, and `ToDtype` only with `scale=True`. A plain cast that ends in 0..255 "
                 "is no alarm, since some networks expect it.",
        .fix = "Keep uint8 until then, or divide by 255.",
        .example = {Example::File::Photo, "ToTensor()(np.array(Image.open(path)).astype(np.float32))",
                    "ToTensor()(np.array(Image.open(path)))"},
        .role = Role::Image,
        .check = checkNotScaled,
        .causes = {"normalize-mismatch", "values-wrapped", "values-clipped", "non-finite"},
    };
}

} // namespace rangelens
