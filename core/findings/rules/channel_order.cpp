#include "core/findings/rules/image_rules.h"

#include "core/array/arithmetic.h"

#include <algorithm>

namespace rangelens {
namespace {

ColourOrder colourOrderOf(const Link& link) {
    const std::string names = channelNames(link);
    return names.starts_with("R,G,B")   ? ColourOrder::Rgb
           : names.starts_with("B,G,R") ? ColourOrder::Bgr
                                        : ColourOrder::Neither;
}

/// ImageNet's and CLIP's means, on any scale, fall from red to blue in these proportions.
ColourOrder orderOfMeans(const std::vector<double>& means) {
    constexpr Interval redToGreen = {1.04, 1.08};
    constexpr Interval blueToGreen = {0.87, 0.91};
    const auto fall = [&](double red, double blue) {
        return redToGreen.contains(red / means[1]) && blueToGreen.contains(blue / means[1]);
    };
    if (means.size() != 3)
        return ColourOrder::Neither;
    return fall(means[0], means[2])   ? ColourOrder::Rgb
           : fall(means[2], means[0]) ? ColourOrder::Bgr
                                      : ColourOrder::Neither;
}

bool isColourless(const Link& link) {
    const int axis = link.meaning().channelAxis().value();
    const Array& array = link.value().array;
    const auto someRows = [&](Index channel) {
        Array plane = array.selected(axis, channel);
        constexpr Index rowsToLookAt = 32;
        const Index step = plane.ndim() == 0 ? 0 : std::max<Index>(plane.dim(0) / rowsToLookAt, 1);
        return step == 0 ? plane : plane.sliced(0, {0, plane.dim(0) / step, step});
    };
    return countTrue(combine(Binary::NotEqual, someRows(0), someRows(2), array.dtype())) == 0;
}

struct Mixup {
    const Link* link = nullptr;
    /// Ends the sentence that begins with the step.
    std::string assumption;
};

std::optional<Mixup> mixupInConversion(const Link& link) {
    const ColourOrder assumed = link.effect().assumes.order;
    const ColourOrder order = colourOrderOf(*link.previous());
    const bool makesGrey =
        link.does(Move::ConvertColours) && (channelCount(link) == 1 || channelNames(link).starts_with("L,L"));
    if (!makesGrey || assumed == ColourOrder::Neither || order == ColourOrder::Neither || order == assumed)
        return std::nullopt;
    return Mixup{&link,
                 assumed == ColourOrder::Bgr ? "weighs the first channel as blue" : "weighs the first channel as red"};
}

std::optional<Mixup> findMixup(const Chain& chain) {
    for (const Standardising& step : standardisingsIn(chain.steps())) {
        const ColourOrder meant = orderOfMeans(step.means);
        if (meant == ColourOrder::Neither || colourOrderOf(step.input()) == ColourOrder::Neither)
            continue;
        if (meant == colourOrderOf(step.input()))
            return std::nullopt;
        return Mixup{step.first, meant == ColourOrder::Rgb ? "uses means for R, G, B" : "uses means for B, G, R"};
    }
    for (const Link& link : chain.steps())
        if (std::optional<Mixup> mixup = mixupInConversion(link))
            return mixup;
    // Passing through Pillow or torchvision does no harm if the channels are swapped afterwards.
    const Link* user = findLink(chain.steps(), [](const Link& step) {
        return step.effect().assumes.order == ColourOrder::Rgb && !step.does(Move::ConvertColours) &&
               colourOrderOf(*step.previous()) == ColourOrder::Bgr;
    });
    const bool isBackInCv2 = chain.last().value().kind == Kind::NdArray && chain.last().dtype() == DType::UInt8;
    if (user == nullptr || !chain.isComplete() || colourOrderOf(chain.last()) != ColourOrder::Bgr || isBackInCv2)
        return std::nullopt;
    return Mixup{user, "is for R, G, B"};
}

std::vector<Proposal> swappingProposals(const Rewriter& rewriter, const Chain& chain, const Link& link) {
    if (rewriter.calls(link.stage(), {"cv2.cvtColor"})) {
        const bool isRgb = colourOrderOf(*link.previous()) == ColourOrder::Rgb;
        return {{"Use the code for this order",
                 rewriter.setArgument(link.stage(), "code", isRgb ? "cv2.COLOR_RGB2GRAY" : "cv2.COLOR_BGR2GRAY")}};
    }
    const Link* swap = findLink(chain.upTo(link).subspan(1), [](const Link& step) {
        return colourOrderOf(*step.previous()) == ColourOrder::Rgb && colourOrderOf(step) == ColourOrder::Bgr;
    });
    const Value& input = link.previous()->value();
    const bool isLast = input.meaning.channelAxis() == input.ndim() - 1;
    return {{"Remove the swap", swap != nullptr ? rewriter.remove(swap->stage()) : Edits{}},
            {"Convert from BGR to RGB after reading",
             rewriter.calls(chain.source().stage(), {"cv2.imread"})
                 ? wrapSource(rewriter, chain, "cv2.cvtColor($, cv2.COLOR_BGR2RGB)")
                 : Edits{}},
            {"Swap red and blue first",
             rewriter.wrapInput(link.stage(), isLast ? "$[..., [2, 1, 0]]" : "$[..., [2, 1, 0], :, :]")}};
}

/// A recorded array does not say whether cv2 or Pillow read it.
bool hasUnknownOrder(const Chain& chain) {
    return chain.source().effect().loading.isHandedIn && chain.source().value().kind != Kind::Pil;
}

std::string whyOrderIsUnchecked(const Chain& chain, const Evidence& /*evidence*/) {
    if (!hasUnknownOrder(chain) || colourOrderOf(chain.source()) == ColourOrder::Neither ||
        isColourless(chain.source()))
        return {};
    return "The recorded array does not say whether its channels are R, G, B or B, G, R.";
}

std::optional<Suspicion> checkChannelOrder(const Chain& chain, const Evidence& /*evidence*/) {
    const std::optional<Mixup> mixup = findMixup(chain);
    if (!mixup || hasUnknownOrder(chain))
        return std::nullopt;
    const Link& link = *mixup->link;
    const bool isBgr = colourOrderOf(*link.previous()) == ColourOrder::Bgr;
    const bool isHidden = isColourless(*link.previous());
    return Suspicion{
        .severity = isHidden ? Severity::Info : Severity::Warning,
        .link = &link,
        .message = fmt::format(
            "{} {}, but the channels are {}{}. {}", link.name(), mixup->assumption, isBgr ? "B, G, R" : "R, G, B",
            isBgr && colourOrderOf(chain.source()) == ColourOrder::Bgr ? ", as " + chain.source().name() + " gives them"
                                                                       : "",
            isHidden ? "This file is grey, but in a colour picture red and blue would be swapped."
                     : "Red and blue are swapped."),
        .propose = [&](const Rewriter& rewriter) { return swappingProposals(rewriter, chain, link); }};
}

} // namespace

Rule channelOrderRule() {
    return {
        .id = "channel-order",
        .topic = Rule::Topic::Layout,
        .symptom = "Blue faces.",
        .cause = "`cv2.imread` gives BGR, and torchvision, Pillow and ImageNet's means assume RGB.",
        .fix = "Convert after reading.",
        .example = {Example::File::Photo, "ToTensor()(cv2.imread(path))",
                    "ToTensor()(cv2.imread(path, cv2.IMREAD_COLOR_RGB))"},
        .role = Role::Image,
        .check = checkChannelOrder,
        .whyUnchecked = whyOrderIsUnchecked,
    };
}

} // namespace rangelens
