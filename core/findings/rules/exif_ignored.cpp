#include "core/findings/rules/image_rules.h"

#include "core/analysis/alignment.h"

#include <algorithm>

namespace rangelens {
namespace {

std::optional<Suspicion> checkExifIgnored(const Chain& chain, const Evidence& evidence) {
    const Link& source = chain.source();
    const int orientation = source.value().info->orientation;
    const auto turns = [](const Link& step) {
        return step.does(Move::Turn) || (step.effect().isCompound && step.effect().movesPixels()) ||
               (step.does(Move::Rotate) && step.value().shape() != step.previous()->value().shape());
    };
    // Asking to ignore it is a decision, usually because the labels ignore it too.
    const bool isDeliberate = source.effect().loading.ignoresOrientationOnPurpose;
    if (orientation <= 1 || orientation > 8 || isDeliberate || findLink(chain.steps(), turns) != nullptr)
        return std::nullopt;
    // A mask that was drawn on the stored pixels would no longer fit the upright picture.
    const bool hasMaskAsStored = std::ranges::any_of(evidence.chains, [&](const Chain& other) {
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
                     .message = fmt::format("The file has the EXIF orientation {}. Viewers apply it, but {} does "
                                            "not, so the network sees the picture {}.",
                                            orientation, loaderNameOf(source), looks.at(orientation - 2)),
                     .propose = [&](const Rewriter& rewriter) -> std::vector<Proposal> {
                         if (source.value().kind == Kind::Pil)
                             return {
                                 {"Apply the orientation", wrapSource(rewriter, chain, "ImageOps.exif_transpose($)")}};
                         return {{"Apply the orientation",
                                  rewriter.calls(source.stage(), {"cv2.imread"})
                                      ? rewriter.removeArgument(source.stage(), "flags")
                                      : rewriter.setArgument(source.stage(), "apply_exif_orientation", "True")}};
                     }};
}

} // namespace

Rule exifIgnoredRule() {
    return {
        .id = "exif-ignored",
        .topic = Rule::Topic::Layout,
        .symptom = "Some photos lie sideways.",
        .cause = "Pillow and `decode_image` do not apply the EXIF orientation.",
        .fix = "`ImageOps.exif_transpose`.",
        .example = {Example::File::Sideways, "ToTensor()(Image.open(path))",
                    "ToTensor()(ImageOps.exif_transpose(Image.open(path)))"},
        .role = Role::Image,
        .check = checkExifIgnored,
    };
}

} // namespace rangelens
