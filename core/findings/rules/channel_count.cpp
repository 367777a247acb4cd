#include "core/findings/rules/image_rules.h"

namespace rangelens {
namespace {

/// Whether the step was written for three channels.
bool wantsThreeChannels(const Step& step) {
    if (step.operation->title == "cv2.cvtColor" || step.operation->title == "ColorJitter" ||
        step.operation->title == "Grayscale")
        return true;
    if (step.operation->motion != Motion::Pointwise)
        return false;
    for (const auto& [name, argument] : step.arguments) {
        const Index count = argument.items() != nullptr   ? std::ssize(*argument.items())
                            : argument.value() != nullptr ? argument.value()->array.size()
                                                          : 0;
        if (count == 3)
            return true;
    }
    return false;
}

std::string whatItHas(const Link& link) {
    if (channelCount(link) == 1)
        return channelNames(link) == "P" ? "1 channel of palette indices" : "1 grey channel";
    return fmt::format("{} channels ({})", channelCount(link), channelNames(link));
}

std::optional<Suspicion> checkChannelCount(const Chain& chain, const Evidence& /*evidence*/) {
    const auto asRgb = [&chain](const Rewriter& rewriter) -> std::vector<Proposal> {
        return {{"Load the file as RGB", loadAsRgb(rewriter, chain)}};
    };
    const Link& last = chain.last();
    if (const Step* failed = chain.failed();
        failed != nullptr && channelCount(last) != 3 && wantsThreeChannels(*failed))
        return Suspicion{.link = &last,
                         .message = fmt::format("`{}` is written for 3 channels, but this image has {}.", failed->title,
                                                whatItHas(last)),
                         .propose = asRgb,
                         .step = failed};
    const Link* spread = findLink(chain.steps(), [](const Link& step) {
        return step.is({"Normalize"}) && channelCount(*step.previous()) == 1 && channelCount(step) == 3;
    });
    if (spread != nullptr)
        return Suspicion{
            Severity::Info, spread,
            "This image has 1 channel, and `Normalize` silently made 3 of it, one for each mean. v1 would raise here.",
            asRgb};
    // `[..., ::-1]` is meant to swap red and blue.
    const Link* reversed = findLink(chain.steps(), [](const Link& step) {
        return channelNames(step) == "A,R,G,B" || channelNames(step) == "A,B,G,R";
    });
    if (reversed != nullptr && channelNames(last).starts_with("A,"))
        return Suspicion{
            Severity::Error, reversed,
            fmt::format("{} reversed 4 channels instead of 3, so alpha now stands where red should.", reversed->name()),
            asRgb};
    return std::nullopt;
}

} // namespace

Rule channelCountRule() {
    return {"channel-count", Role::Image, checkChannelCount, {"channel-order"}};
}

} // namespace rangelens
