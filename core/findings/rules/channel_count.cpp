#include "core/findings/rules/image_rules.h"

namespace rangelens {
namespace {

/// Whether the step was written for three channels.
bool wantsThreeChannels(const Step& step) {
    if (step.effect.assumes.channels == 3)
        return true;
    if (step.effect.motion != Motion::Pointwise)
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
        return step.does(Change::Standardise) && channelCount(*step.previous()) == 1 && channelCount(step) == 3;
    });
    if (spread != nullptr)
        return Suspicion{
            Severity::Info, spread,
            fmt::format(
                "This image has 1 channel, and {} silently made 3 of it, one for each mean. v1 would raise here.",
                spread->name()),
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
    return {
        .id = "channel-count",
        .topic = Rule::Topic::Layout,
        .symptom = "An exception on some files only.",
        .cause = "A grey or RGBA file meets a step written for three channels.",
        .fix = "Load as RGB.",
        .example = {Example::File::Grey, "Normalize([0.5] * 3, [0.2] * 3)(ToTensor()(Image.open(path)))",
                    "Normalize([0.5] * 3, [0.2] * 3)(ToTensor()(Image.open(path).convert('RGB')))"},
        .role = Role::Image,
        .check = checkChannelCount,
        .causes = {"channel-order"},
    };
}

} // namespace rangelens
