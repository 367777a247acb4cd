#include "core/findings/rules/image_rules.h"

#include "core/analysis/alignment.h"

#include <algorithm>

namespace rangelens {
namespace {

std::optional<Suspicion> checkExifIgnored(const Chain& chain, const Evidence& evidence) {
    const Link& source = chain.source();
    const int orientation = source.value().info->orientation;
    const auto turns = [](const Link& step) {
        return step.is({"exif_transpose", "transpose", "cv2.rotate", "rot90"}) ||
               (step.stage().inferred && step.stage().operation->motion != Motion::Pointwise &&
                step.stage().operation->motion != Motion::MixesChannels) ||
               (step.is({"rotate"}) && step.value().shape() != step.previous()->value().shape());
    };
    // Asking cv2 to ignore it is a decision, usually because the labels ignore it too.
    const Object* flags = source.stage().argument("flags");
    constexpr int ignoreOrientation = 128;
    const bool isDeliberate = flags != nullptr && flags->isNumber() && flags->toNumber() >= ignoreOrientation;
    if (orientation <= 1 || orientation > 8 || isDeliberate || findLink(chain.steps(), turns) != nullptr)
        return std::nullopt;
    // A mask that was drawn on the stored pixels would no longer fit the upright picture.
    const bool hasMaskAsStored = std::any_of(evidence.chains.begin(), evidence.chains.end(), [&](const Chain& other) {
        return other.role() == Role::Mask && gridOf(other.source().value()) == gridOf(source.value());
    });
    constexpr std::array looks = {"mirrored",
                                  "upside down",
                                  "mirrored and upside down",
                                  "mirrored and on its side",
                                  "on its side",
                                  "mirrored and on its side",
                                  "on its side"};
    return Suspicion{.severity = hasMaskAsStored ? Severity::Info : Severity::Warning,
                     .link = &source,
                     .message = fmt::format("The file has the EXIF orientation {}. Viewers apply it, but `{}` does "
                                            "not, so the network sees the picture {}.",
                                            orientation, source.stage().operation->title, looks.at(orientation - 2)),
                     .propose = [&](const Rewriter& rewriter) -> std::vector<Proposal> {
                         if (source.value().kind == Kind::Pil)
                             return {
                                 {"Apply the orientation", wrapSource(rewriter, chain, "ImageOps.exif_transpose($)")}};
                         return {{"Apply the orientation",
                                  source.is({"cv2.imread"})
                                      ? rewriter.removeArgument(source.stage(), "flags")
                                      : rewriter.setArgument(source.stage(), "apply_exif_orientation", "True")}};
                     }};
}

} // namespace

Rule exifIgnoredRule() {
    return {"exif-ignored", Role::Image, checkExifIgnored};
}

} // namespace rangelens
