#include "core/findings/rules/image_rules.h"

#include <algorithm>

namespace rangelens {
namespace {

/// Multiplying or dividing by more is a change of scale, and no adjustment.
constexpr double leastScaleFactor = 50;
/// A result that spans more has been scaled up again.
constexpr double almostBlack = 0.1;
/// How near a fitted gain comes to the true one.
constexpr double gainSlack = 1e-3;

bool dividesByWhite(const Link& link) {
    constexpr std::array whites = {127.5, 255.0, 65535.0};
    return !link.does(Change::Standardise) && !link.isAdaptive() &&
           std::ranges::any_of(whites, [&](double white) { return isAbout(link.gain() * white, 1); });
}

bool isScaledAlready(const Link& link) {
    const Scale scale = link.scale();
    return (scale == Scale::Unit || scale == Scale::Signed || scale == Scale::Standardised) &&
           link.measured() != Interval{};
}

/// A recorded step can hold both divisions.
std::optional<Suspicion> scaledTwiceAtOnce(const Chain& chain) {
    const Link* link = findLink(chain.steps(), [](const Link& step) {
        return step.effect().isCompound && step.gain() > 0 && std::abs(step.gain() * 255 * 255 - 1) < gainSlack &&
               step.previous()->scale() == Scale::Bytes;
    });
    if (link == nullptr || lengthOf(chain.last().nominal()) > almostBlack)
        return std::nullopt;
    return Suspicion{
        .link = link,
        .message = fmt::format(
            "The values were scaled twice. {} divided them by 255 and by 255 again, so they are now {}: almost black.",
            link->name(), rangeText(*link))};
}

std::optional<Suspicion> checkScaledTwice(const Chain& chain, const Evidence& /*evidence*/) {
    if (std::optional<Suspicion> atOnce = scaledTwiceAtOnce(chain))
        return atOnce;
    const LastLink multiplication(chain, [](const Link& later) {
        return (later.gain() > leastScaleFactor && isFloat(later.dtype())) || later.isAdaptive();
    });
    const Link* link = findLink(chain.steps(), [&](const Link& step) {
        // An image of 0 and 1 that was cast to uint8 lost its values before this step.
        return dividesByWhite(step) && isScaledAlready(*step.previous()) && step.previous()->dtype() != DType::Bool &&
               !multiplication.comesAfter(step);
    });
    if (link == nullptr)
        return std::nullopt;
    const Link* first = findLink(chain.upTo(*link->previous()).subspan(1),
                                 [](const Link& step) { return step.gain() < 1 / leastScaleFactor; });
    return Suspicion{
        .link = link,
        .message = fmt::format(
            "The values were scaled twice. {}, and {} divided them by {} again, so they are now {}: almost black.",
            first != nullptr ? fmt::format("{} had already brought them to {}", first->name(), rangeText(*first))
                             : fmt::format("The file already holds {}", rangeText(chain.source())),
            link->name(), formatNumber(1 / link->gain(), 5), rangeText(*link)),
        .propose = [link](const Rewriter& rewriter) -> std::vector<Proposal> {
            const bool wantsSigned = isAbout(link->gain() * 127.5, 1);
            return {{"Multiply by 2 instead", wantsSigned ? rewriter.replace(link->stage(), "$ * 2") : Edits{}},
                    {"Remove the second division", rewriter.remove(link->stage())}};
        }};
}

} // namespace

Rule scaledTwiceRule() {
    return {
        .id = "scaled-twice",
        .topic = Rule::Topic::Scale,
        .symptom = "Nothing above 0.004; a black picture.",
        .cause = "`/ 255` after a step that had already scaled.",
        .fix = "Remove the division.",
        .example = {Example::File::Photo, "ToTensor()(Image.open(path)) / 255", "ToTensor()(Image.open(path))"},
        .role = Role::Image,
        .check = checkScaledTwice,
        .causes = {"normalize-mismatch", "precision-lost", "values-wrapped", "values-clipped"},
    };
}

} // namespace rangelens
