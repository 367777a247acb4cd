#include "core/findings/rules/image_rules.h"

namespace rangelens {
namespace {

bool wasMeantToAct(const Chain& chain, const Link& link) {
    const Value& value = link.value();
    if (!link.effect().isSkipped || value.tensorType == TensorType::Mask)
        return false;
    // Colours and scales are not meant to change in a mask, and a conversion has nothing to do for what is converted.
    if (chain.role() == Role::Mask)
        return link.effect().movesPixels() && !link.does(Move::Erase);
    if (link.does({Change::ScaleToUnit, Change::Cast}))
        return chain.last().value().kind == Kind::NdArray ||
               (link.does(Change::ScaleToUnit) && value.kind == Kind::Tensor && chain.last().scale() == Scale::Bytes);
    if (link.does(Change::ScaleToDtype))
        return findLink(chain.after(link), [](const Link& later) { return isFloat(later.dtype()); }) == nullptr;
    return !link.does(Change::ScaleFromUnit);
}

std::vector<Proposal> wrappingProposals(const Rewriter& rewriter, const Chain& chain, const Link& link) {
    const Stage& stage = link.stage();
    const bool isMask = chain.role() == Role::Mask;
    const std::string summary = isMask ? "Wrap the mask in `tv_tensors.Mask`" : "Convert with `ToImage` first";
    const std::string pattern =
        isMask ? "tv_tensors.Mask($)" : (stage.api == Api::V2 ? rewriter.moduleOf(stage) : "v2.") + "ToImage()($)";
    std::vector<Proposal> proposals;
    if (link.does(Change::ScaleToUnit))
        proposals.push_back({"Scale with `ToDtype`", rewriter.replace(stage, "ToDtype(torch.float32, scale=True)")});
    const std::size_t inputs = rewriter.applicationInputs(stage).size();
    if (!isMask && inputs <= 1 && stage.application.begin != stage.site.whole.begin)
        proposals.push_back({summary, rewriter.insertBefore(stage, "v2.ToImage()")});
    for (std::size_t i = 0; i < inputs; ++i)
        proposals.push_back({summary, rewriter.wrapApplicationInput(stage, inputs - 1 - i, pattern)});
    proposals.push_back({summary, rewriter.wrapInput(stage, pattern)});
    return proposals;
}

std::optional<Suspicion> checkTransformSkipped(const Chain& chain, const Evidence& /*evidence*/) {
    const Link* link = findLink(chain.steps(), [&](const Link& step) { return wasMeantToAct(chain, step); });
    if (link == nullptr)
        return std::nullopt;
    const Kind kind = link->value().kind;
    const char* reason = kind == Kind::NdArray ? "v2 transforms do not handle NumPy arrays"
                         : kind == Kind::Pil   ? "It works on tensors, and this is still a PIL image"
                         : link->does(Change::ScaleToUnit)
                             ? "It works on PIL images and arrays, and this is a tensor already"
                             : "Of several inputs, v2 takes a plain tensor after the image for a label";
    return Suspicion{
        .link = link,
        .message =
            fmt::format("{} did nothing. {}, so it passed the input through without a word.", link->name(), reason),
        .propose = [&chain, link](const Rewriter& rewriter) { return wrappingProposals(rewriter, chain, *link); }};
}

} // namespace

Rule transformSkippedRule() {
    return {
        .id = "transform-skipped",
        .topic = Rule::Topic::Layout,
        .symptom = "An augmentation has no effect.",
        .cause = "v2 passes ndarrays, and plain tensors after the image, through.",
        .fix = "Wrap in `ToImage` or `tv_tensors.Mask`.",
        .example = {Example::File::Photo, "v2.Resize(8)(np.array(Image.open(path)))",
                    "v2.Resize(8)(v2.ToImage()(np.array(Image.open(path))))"},
        .check = checkTransformSkipped,
        .causes = {"pair-misaligned", "not-scaled", "normalize-mismatch"},
    };
}

} // namespace rangelens
