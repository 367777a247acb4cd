#include "core/findings/rules/image_rules.h"

namespace rangelens {
namespace {

/// A step that people count on to give 0..1, and that left 0..255 as it was.
bool failedToScale(const Link& link) {
    if (link.scale() != Scale::Bytes || link.gain() != 1 || link.stage().passedThrough)
        return false;
    return link.is({"ToTensor"}) || (convertsDtype(link) && isFloat(link.dtype()));
}

/// The first such step whose factor of 255 is still there at the end, and not because the rest works on that scale.
const Link* lastingFailure(const Chain& chain) {
    if (lengthOf(chain.last().nominal()) < 100 || findLink(chain.steps(), failedToScale) == nullptr)
        return nullptr;
    int lastStandardising = -1;
    int lastOnBytes = -1;
    for (const Standardising& one : standardisingsIn(chain.steps())) {
        lastStandardising = one.first->index();
        lastOnBytes = one.means.front() > 2 ? lastStandardising : lastOnBytes;
    }
    const LastLink scaling(chain, [](const Link& step) { return step.gain() < 0.05 || step.isAdaptive(); });
    const bool isUsed =
        chain.isComplete() || (chain.failed() != nullptr && chain.failed()->operation->title == "Normalize");
    return findLink(chain.steps(), [&](const Link& link) {
        return failedToScale(link) && (isFloat(chain.last().dtype()) || chain.last().dtype() == link.dtype()) &&
               lastOnBytes <= link.index() && !scaling.comesAfter(link) && (isUsed || lastStandardising > link.index());
    });
}

std::string whyNotScaled(const Link& link) {
    const std::string_view dtype = nameOf(link.previous()->dtype());
    if (link.is({"ToTensor"}))
        return fmt::format("{} divides by 255 only when it gets uint8, and it got {}", link.name(), dtype);
    if (isFloat(link.previous()->dtype()))
        return fmt::format("{} takes {} values to be in 0..1 already", link.name(), dtype);
    return fmt::format("{} changes only the dtype unless it has `scale=True`", link.name());
}

std::vector<Proposal> scalingProposals(const Rewriter& rewriter, const Link& link) {
    std::vector<Proposal> proposals;
    const Link& input = *link.previous();
    if (link.is({"ToDtype"}) && input.dtype() == DType::UInt8)
        proposals.push_back({"Add `scale=True`", rewriter.setArgument(link.stage(), "scale", "True")});
    if (input.previous() != nullptr && input.previous()->dtype() == DType::UInt8 && input.gain() == 1 &&
        input.is({"astype", "np.array", "float"}))
        proposals.push_back({"Keep the values as uint8 until they are scaled",
                             input.is({"np.array"}) ? rewriter.removeArgument(input.stage(), "dtype")
                                                    : rewriter.remove(input.stage())});
    proposals.push_back({"Divide by 255", rewriter.wrapResult(link.stage(), "$ / 255")});
    return proposals;
}

std::optional<Suspicion> integersIntoNormalize(const Chain& chain) {
    const Step* failed = chain.failed();
    const Link& last = chain.last();
    if (failed == nullptr || failed->operation->title != "Normalize" || last.value().kind != Kind::Tensor ||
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
    return {"not-scaled",
            Role::Image,
            checkNotScaled,
            {"normalize-mismatch", "values-wrapped", "values-clipped", "non-finite"}};
}

} // namespace rangelens
