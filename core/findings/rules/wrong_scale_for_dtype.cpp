#include "core/findings/rules/image_rules.h"

#include <cmath>

namespace rangelens {
namespace {

/// The next wider dtype holds at least 128 times as much.
constexpr double leastSpareCapacity = 100;
/// Tight enough to tell 255 from 256, which depth maps use as their unit. 65536 may stand for 65535.
constexpr double byteGainSlack = 1e-4;
constexpr double wordGainSlack = 1e-3;
/// Bytes with some overshoot stay below this.
constexpr double leastWordValue = 400;

/// What white is for the numbers that go into the step. Zero if that is unclear.
double whiteOfData(const Link& input) {
    if (input.scale() == Scale::Bytes)
        return 255;
    return input.scale() == Scale::Words ||
                   (!isFloat(input.dtype()) && input.measured().high > 255 && input.measured().high <= 65535)
               ? 65535
               : 0;
}

bool assumesWrongWhite(const Link& link) {
    const Link& input = *link.previous();
    const double white = whiteOfData(input);
    if (white == 0 || link.isAdaptive())
        return false;
    if (link.does(Change::ScaleToDtype))
        return link.gain() != 1 && isInteger(input.dtype()) && highestOf(input.dtype()) > leastSpareCapacity * white;
    const bool assumesBytes = std::abs(link.gain() * 255 - 1) < byteGainSlack;
    return isFloat(link.dtype()) &&
           (white == 255 ? std::abs(link.gain() * 65535 - 1) < wordGainSlack && input.meaning().white == 255
                         : assumesBytes && input.measured().high > leastWordValue);
}

std::optional<Suspicion> checkWrongScale(const Chain& chain, const Evidence& /*evidence*/) {
    const LastLink repair(chain, [](const Link& later) {
        return later.isAdaptive() ||
               (isFloat(later.dtype()) && (later.scale() == Scale::Unit || later.scale() == Scale::Signed) &&
                !later.does(Change::Clip));
    });
    const LastLink bytes(chain, [](const Link& later) { return later.dtype() == DType::UInt8; });
    const Link* link = findLink(chain.steps(), [&](const Link& step) {
        // 16 bits divided by 255 is a fair way to 8.
        return assumesWrongWhite(step) && !repair.comesAfter(step) &&
               !(step.scale() == Scale::Bytes && bytes.comesAfter(step));
    });
    if (link == nullptr)
        return std::nullopt;
    const Link& input = *link->previous();
    const double white = whiteOfData(input);
    const bool converts = link->does(Change::ScaleToDtype);
    const std::string assumed =
        converts ? fmt::format("the largest {}, {}", nameOf(input.dtype()), formatNumber(highestOf(input.dtype())))
                 : formatNumber(1 / link->gain(), 5);
    return Suspicion{.link = link,
                     .message =
                         fmt::format("{} took white to be {}, but these are {}-bit values of {}. They are now {}.",
                                     link->name(), assumed, white == 255 ? 8 : 16, rangeText(input), rangeText(*link)),
                     .propose = [=, &input](const Rewriter& rewriter) -> std::vector<Proposal> {
                         if (!converts)
                             return {{fmt::format("Divide by {}", white),
                                      rewriter.replace(link->stage(), fmt::format("$ / {}", white))},
                                     {fmt::format("Divide by {}", white),
                                      rewriter.setArgument(link->stage(), "right", formatNumber(white))}};
                         const DType dtype = white == 255 ? DType::UInt8 : DType::UInt16;
                         return {{fmt::format("Cast to {} first", nameOf(dtype)),
                                  rewriter.wrapInput(link->stage(), castPattern(input.value(), dtype))}};
                     }};
}

} // namespace

Rule wrongScaleForDtypeRule() {
    return {
        .id = "wrong-scale-for-dtype",
        .topic = Rule::Topic::Scale,
        .symptom = "Values near 1e-17, or up to 257.",
        .cause = "Scaled by the maximum of a dtype that the data never filled, or 16 bits divided by 255.",
        .fix = "Cast to the true dtype first.",
        .example = {Example::File::Deep, "np.array(Image.open(path)) / 255", "np.array(Image.open(path)) / 65535"},
        .role = Role::Image,
        .check = checkWrongScale,
        .causes = {"normalize-mismatch", "precision-lost", "values-wrapped", "values-clipped", "not-scaled"},
    };
}

} // namespace rangelens
