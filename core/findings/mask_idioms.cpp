#include "core/findings/mask_idioms.h"

#include "core/array/listing.h"
#include "core/findings/idioms.h"
#include "core/findings/mask_steps.h"
#include "core/findings/measures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

std::string nearestModeFor(const Rewriter& rewriter, const Step& step) {
    return (step.form == Form::Transform ? rewriter.moduleOf(step) : "") + "InterpolationMode.NEAREST";
}

/// With `asLiterals`, it needs none of the names that were at hand where the transform was made.
std::string transformText(const Rewriter& rewriter, const Link& link, bool asLiterals) {
    const Stage& stage = link.stage();
    std::string arguments;
    bool needsKeywords = false;
    for (const ArgumentSite& site : stage.site.arguments) {
        needsKeywords = needsKeywords || site.byKeyword || site.parameter == "interpolation";
        const Object* value = stage.argument(site.parameter);
        if (site.parameter != "interpolation")
            arguments += (arguments.empty() ? "" : ", ") + (needsKeywords ? site.parameter + '=' : "") +
                         (asLiterals && value != nullptr ? value->repr() : std::string(rewriter.textAt(site.value)));
    }
    if (stage.argument("interpolation") != nullptr)
        arguments += ", interpolation=" + nearestModeFor(rewriter, stage);
    return fmt::format("{}({})", rewriter.textAt(stage.site.callee), arguments);
}

/// The transforms that run together with `link`, without what blends or scales.
std::string maskTransformPattern(const Rewriter& rewriter, const Chain& chain, const Link& link, bool asLiterals) {
    std::vector<std::string> steps;
    for (const Link& step : chain.steps()) {
        if (step.stage().application != link.stage().application || step.stage().form != Form::Transform)
            continue;
        const bool keepsScaling = isBlackAndWhite(chain) && step.does({Change::ScaleToUnit, Change::ScaleToDtype});
        if (keepsScaling || !scalesValues(step))
            steps.push_back(transformText(rewriter, step, asLiterals));
        else if (step.does(Change::ScaleToUnit))
            steps.push_back(step.previous()->value().kind == Kind::Pil
                                ? rewriter.moduleOf(step.stage()) + "PILToTensor()"
                                : "v2.ToImage()");
    }
    if (steps.size() < 2)
        return steps.empty() ? "$" : steps.front() + "($)";
    return fmt::format("{}Compose([{}])($)", rewriter.moduleOf(link.stage()), listed(steps));
}

Edits useCvNearest(const Rewriter& rewriter, const Step& step) {
    for (const ArgumentSite& site : step.site.arguments)
        if (site.parameter == "dst" && step.argument("dst") != nullptr && step.argument("dst")->isNumber())
            return {replacing(site.whole, "interpolation=cv2.INTER_NEAREST")};
    return rewriter.setArgument(step, "interpolation", "cv2.INTER_NEAREST");
}

Edits useTorchNearest(const Rewriter& rewriter, const Step& step) {
    Edits edits = rewriter.setArgument(step, "mode", "'nearest'");
    if (!rewriter.argumentText(step, "align_corners").empty())
        edits = edits + rewriter.removeArgument(step, "align_corners");
    if (!rewriter.argumentText(step, "antialias").empty())
        edits = edits + rewriter.setArgument(step, "antialias", "False");
    return edits;
}

} // namespace

Edits useNearest(const Rewriter& rewriter, const Step& step) {
    if (rewriter.calls(step, {"cv2.resize"}))
        return useCvNearest(rewriter, step);
    if (rewriter.calls(step, {"torch.nn.functional.interpolate"}))
        return useTorchNearest(rewriter, step);
    if (step.argument("resample") != nullptr)
        return rewriter.setArgument(step, "resample", "Image.NEAREST");
    if (step.argument("interpolation") != nullptr)
        return rewriter.setArgument(step, "interpolation", nearestModeFor(rewriter, step));
    return {};
}

std::string editedText(const Rewriter& rewriter, Span span, Edits edits) {
    std::ranges::sort(edits, [](auto& left, auto& right) { return left.begin > right.begin; });
    std::string text(rewriter.textAt(span));
    int untouchedUpTo = span.end;
    for (const TextEdit& edit : edits) {
        if (edit.begin < span.begin || edit.end > untouchedUpTo)
            continue;
        text = applied(text, {edit.begin - span.begin, edit.end - span.begin, edit.text});
        untouchedUpTo = edit.begin;
    }
    return text;
}

bool scalesValues(const Link& link) {
    if (link.effect().isSkipped || link.previous()->labels().map.coding == LabelCoding::OneHot)
        return false;
    if (link.does({Change::Standardise, Change::Stretch, Change::AdjustColours}))
        return link.value().tensorType != TensorType::Mask;
    return !link.does(Change::RoundDown) && !remapsOnPurpose(link) && std::isnormal(link.gain()) &&
           std::abs(link.gain()) != 1;
}

bool isBlackAndWhite(const Chain& chain) {
    const std::vector<LabelFate>& fates = chain.source().labels().fates;
    return !fates.empty() && fates.back().source == 255 &&
           (fates.size() == 1 || (fates.size() == 2 && fates[0].source == 0));
}

Edits wrapMaskResult(const Rewriter& rewriter, const Chain& chain, const std::string& pattern) {
    const Stage& last = chain.last().stage();
    return last.form == Form::Transform && rewriter.applicationInputs(last).size() == 1
               ? rewriter.wrapApplication(last, pattern)
               : rewriter.wrapResult(last, pattern);
}

std::vector<Proposal> wideningProposals(const Rewriter& rewriter, const Link& link) {
    const Stage& stage = link.stage();
    const Value& input = link.previous()->value();
    const std::string summary = "Use a dtype that holds every id";
    if (link.value().kind == Kind::Pil)
        return {{"Keep the labels as they are", rewriter.remove(stage)}};
    if (!rewriter.argumentText(stage, "dtype").empty())
        return {{summary,
                 rewriter.setArgument(stage, "dtype", link.value().kind == Kind::Tensor ? "torch.int64" : "np.int64")}};
    if (input.kind != link.value().kind && rewriter.calls(stage, {"ToTensor", "PILToTensor", "ToImage"}))
        return {
            {summary, rewriter.wrapInput(stage, input.kind == Kind::Pil ? "$.convert('I')" : "$.astype(np.int32)")}};
    const bool makesTensor = input.kind == Kind::NdArray && link.value().kind == Kind::Tensor;
    return {{summary, rewriter.replace(stage, makesTensor ? "torch.from_numpy($.astype(np.int64))"
                                                          : castPattern(input, DType::Int64))}};
}

std::vector<Proposal> ownTransformProposals(const Rewriter& rewriter, const Chain& chain, const Link& link) {
    const Stage& stage = link.stage();
    const std::size_t inputs = rewriter.applicationInputs(stage).size();
    std::vector<Proposal> proposals;
    if (stage.api == Api::V2) {
        const std::string summary = "Tell v2 that it is a mask";
        const auto wraps = [&](const Link& step) {
            return rewriter.calls(step.stage(), {"torchvision.tv_tensors.Image"});
        };
        if (const Link* wrapper = findLink(chain.upTo(link), wraps))
            proposals.push_back({summary, rewriter.rename(wrapper->stage(), "Mask")});
        if (inputs > 0)
            proposals.push_back({summary, rewriter.wrapApplicationInput(stage, inputs - 1, "tv_tensors.Mask($)")});
    }
    for (const bool asLiterals : {false, true})
        if (inputs == 1 && stage.form == Form::Transform)
            proposals.push_back(
                {"Give the mask its own transform, which neither blends nor scales its labels",
                 rewriter.replaceApplication(stage, maskTransformPattern(rewriter, chain, link, asLiterals))});
    return proposals;
}

std::vector<Proposal> sparingTheImage(const Rewriter& rewriter, const Chain& chain, const Link& link,
                                      const Evidence& evidence, std::vector<Proposal> direct) {
    // With no image open, a transform that has a name may still be the image's too.
    const Stage& stage = link.stage();
    const bool looksShared =
        findLink(chain.steps(), [&](const Link& step) {
            return step.does({Change::Standardise, Change::AdjustColours}) && stage.application.isWritten() &&
                   stage.application.begin > stage.site.whole.end && step.stage().application == stage.application;
        }) != nullptr;
    std::vector<Proposal> own = ownTransformProposals(rewriter, chain, link);
    if (isSharedWithImage(stage, evidence))
        return own;
    direct.insert(looksShared ? direct.begin() : direct.end(), own.begin(), own.end());
    return direct;
}

} // namespace rangelens
