#include "core/analysis/alignment.h"
#include "core/findings/rules/mask_rules.h"

#include <algorithm>

namespace rangelens {
namespace {

bool changesGeometry(const Link& link) {
    const Value& before = link.previous()->value();
    return gridOf(before) != gridOf(link.value()) || alignmentOf(before, before, link.value(), before).isMisaligned();
}

bool drawsGeometry(const Link& link) {
    return link.effect().isRandom && link.effect().movesPixels();
}

/// The mask's first random step, if the image made a draw of its own for it.
const Link* separateDraw(const Chain& image, const Chain& mask) {
    const Link* ofImage = findLink(image.steps(), drawsGeometry);
    const Link* ofMask = findLink(mask.steps(), drawsGeometry);
    return ofImage != nullptr && ofMask != nullptr && ofImage->stage().application != ofMask->stage().application
               ? ofMask
               : nullptr;
}

std::string misalignmentText(const Alignment& alignment, const Chain& image, const Chain& mask) {
    const auto sizeOf = [](const Chain& chain) {
        const GridSize grid = *gridOf(chain.last().value());
        return fmt::format("{} wide and {} high", grid.width, grid.height);
    };
    switch (alignment.verdict) {
    case Alignment::Verdict::SizesDiffer:
        return fmt::format("The image is {}, but its mask is {}.", sizeOf(image), sizeOf(mask));
    case Alignment::Verdict::Mirrored:
        return "The mask is mirrored against its image, so its labels lie on other things.";
    case Alignment::Verdict::Turned: return "The mask is turned against its image, so its labels lie on other things.";
    default:
        return fmt::format("The labels lie up to {} pixels from what they mark in the image.",
                           formatNumber(alignment.distance, 3));
    }
}

std::string misalignmentCause(const Chain& image, const Chain& mask) {
    if (const Link* draw = separateDraw(image, mask))
        return fmt::format(" {} draws anew each time it is called, once for the image and once for the mask.",
                           draw->name());
    const Link* ofImage = findLink(image.steps(), changesGeometry);
    const Link* ofMask = findLink(mask.steps(), changesGeometry);
    if (ofImage == nullptr && ofMask == nullptr)
        return image.source().value().kind == Kind::Pil || mask.source().value().kind != Kind::Pil
                   ? " They are like that when they are loaded."
                   : " They are like that when they are loaded; note that only some loaders apply the EXIF "
                     "orientation.";
    if (ofImage != nullptr && ofMask != nullptr)
        return " Both need the same steps, with the same numbers.";
    return fmt::format(" Only the {} goes through {}.", ofImage != nullptr ? "image" : "mask",
                       (ofImage != nullptr ? ofImage : ofMask)->name());
}

Edits replayingDraws(const Rewriter& rewriter, Span first, Span second) {
    if (!first.isWritten() || !second.isWritten() || first.line == second.line || first.file != second.file)
        return {};
    const std::string& code = rewriter.fileOf(first);
    const auto lineBefore = [&](Span span, const std::string& statement) {
        const std::size_t lineStart = span.begin == 0 ? 0 : code.rfind('\n', span.begin - 1) + 1;
        const auto begin = static_cast<int>(code.find_first_not_of(" \t", lineStart));
        const std::string_view indentation = rewriter.textAt(span.between(static_cast<int>(lineStart), begin));
        return replacing(span.between(begin, begin),
                         fmt::format("{}{}{}", statement, !code.contains('\r') ? "\n" : "\r\n", indentation));
    };
    if (first.begin > second.begin)
        std::swap(first, second);
    return {lineBefore(first, "pair_seed = torch.randint(0, 2**31, (1,)).item()"),
            lineBefore(first, "torch.manual_seed(pair_seed)"), lineBefore(second, "torch.manual_seed(pair_seed)")};
}

/// Puts the mask through a step that only the image had.
Edits repeatingOnMask(const Rewriter& rewriter, const Link& step, const Chain& mask) {
    const Stage& stage = step.stage();
    Edits edits = stage.effect.motion == Motion::Resamples ? useNearest(rewriter, stage) : Edits{};
    if (stage.form != Form::Transform) {
        const Edits input = rewriter.wrapInput(stage, "$");
        if (input.empty())
            return {};
        edits.push_back({input.front().begin, input.front().end, "$"});
    }
    const std::string pattern =
        editedText(rewriter, stage.site.whole, edits) + (stage.form == Form::Transform ? "($)" : "");
    const Link* alike =
        findLink(mask.links(), [&](auto& link) { return link.value().kind == step.previous()->value().kind; });
    return alike != nullptr ? rewriter.wrapResult(alike->stage(), pattern) : Edits{};
}

std::vector<Proposal> aligningProposals(const Rewriter& rewriter, const Chain& image, const Chain& mask) {
    if (const Link* draw = separateDraw(image, mask))
        return {{"Give the mask the same random draws as the image",
                 replayingDraws(rewriter, findLink(image.steps(), drawsGeometry)->stage().application,
                                draw->stage().application)}};
    std::vector<Proposal> proposals;
    for (const Link& step : image.steps()) {
        if (rewriter.calls(step.stage(), {"PIL.ImageOps.exif_transpose"}))
            proposals.push_back({"Leave the image as it is stored, like its mask", rewriter.remove(step.stage())});
        else if (changesGeometry(step) && !drawsGeometry(step))
            proposals.push_back(
                {"Put the mask through " + step.name() + " too", repeatingOnMask(rewriter, step, mask)});
    }
    if (rewriter.calls(image.source().stage(), {"cv2.imread"}))
        proposals.push_back({"Leave the image as it is stored, like its mask",
                             rewriter.setArgument(image.source().stage(), "flags",
                                                  "cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION")});
    return proposals;
}

std::optional<Suspicion> luckyDraws(const Chain& image, const Chain& mask, const Trace& trace) {
    const Link* draw = separateDraw(image, mask);
    if (draw == nullptr || trace.reseeds)
        return std::nullopt;
    return Suspicion{.severity = Severity::Info,
                     .link = draw,
                     .message = "The image and its mask agree here only by luck, and will not with another seed." +
                                misalignmentCause(image, mask)};
}

bool isWithinDoubt(const Alignment& alignment, const Chain& image, const Chain& mask) {
    const auto isRough = [](const Link& link) { return link.effect().isPlacedRoughly; };
    return alignment.verdict == Alignment::Verdict::Shifted &&
           (findLink(image.steps(), isRough) != nullptr || findLink(mask.steps(), isRough) != nullptr);
}

std::optional<Suspicion> checkPairMisaligned(const Chain& mask, const Evidence& evidence) {
    const Chain* partner = nullptr;
    Alignment alignment;
    for (const Chain& image : evidence.chains) {
        if (image.role() != Role::Image || !mask.isComplete() || image.last().meaning().source != Source::File)
            continue;
        alignment =
            alignmentOf(image.last().value(), image.source().value(), mask.last().value(), mask.source().value());
        if (!alignment.isMisaligned() || isWithinDoubt(alignment, image, mask))
            return luckyDraws(image, mask, evidence.trace);
        partner = &image;
    }
    if (partner == nullptr)
        return std::nullopt;
    const Link* link = separateDraw(*partner, mask);
    link = link != nullptr ? link : findLink(mask.steps(), changesGeometry);
    return Suspicion{
        .link = link != nullptr ? link : &mask.last(),
        .message = misalignmentText(alignment, *partner, mask) + misalignmentCause(*partner, mask),
        .propose = [&, partner](const Rewriter& rewriter) { return aligningProposals(rewriter, *partner, mask); }};
}

bool mayReorderStack(const Link& step) {
    const std::optional<int> axis = step.previous()->meaning().axis('N');
    return axis && step.previous()->value().array.dim(*axis) > 1 && (step.does(Move::Turn) || step.does(Move::Select));
}

std::string whyAlignmentIsUnchecked(const Chain& mask, const Evidence& evidence) {
    if (!mask.isComplete() || mask.last().meaning().source != Source::Mask)
        return {};
    std::string why;
    for (const Chain& image : evidence.chains) {
        if (image.role() != Role::Image || image.last().meaning().source != Source::File)
            continue;
        const Alignment alignment =
            alignmentOf(image.last().value(), image.source().value(), mask.last().value(), mask.source().value());
        const auto losesPlaces = [](const Link& step) {
            return !step.meaning().toSource || step.effect().isPlacedRoughly;
        };
        const auto firstOfBoth = [&](const auto& matches) {
            const Link* ofImage = findLink(image.steps(), matches);
            return ofImage != nullptr ? ofImage : findLink(mask.steps(), matches);
        };
        const Link* lost = firstOfBoth(losesPlaces);
        if (alignment.verdict != Alignment::Verdict::Aligned)
            why = fmt::format("Where the pixels went{} is not known exactly, so the mask may not lie on its image.",
                              lost != nullptr ? " in " + lost->name() : "");
        else if (const Link* reordering = firstOfBoth(mayReorderStack))
            why = fmt::format("Only height and width are followed, and {} may have changed the order of the slices.",
                              reordering->name());
        else
            return {};
    }
    return why;
}

} // namespace

Rule pairMisalignedRule() {
    return {
        .id = "pair-misaligned",
        .topic = Rule::Topic::Masks,
        .symptom = "The labels do not lie on their objects, or the sizes differ.",
        .cause = "A random transform was called once for each, or only one was flipped, resized or turned by its EXIF "
                 "orientation.",
        .fix =
            "Put both through the same steps with the same draws. A v2 transform does so when given both in one call.",
        .example = {Example::File::Pair, "TF.hflip(Image.open(path)), Image.open(mask_path)",
                    "TF.hflip(Image.open(path)), TF.hflip(Image.open(mask_path))"},
        .role = Role::Mask,
        .check = checkPairMisaligned,
        .showsOnlyAtEnd = true,
        .whyUnchecked = whyAlignmentIsUnchecked,
    };
}

} // namespace rangelens
