#include "core/findings/rules/image_rules.h"

#include "core/analysis/comparison.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

/// The letters of the axes that are longer than 1, without batch axes.
std::string longAxes(const Value& value) {
    std::string letters;
    for (int axis = 0; axis < value.ndim(); ++axis)
        if (value.array.dim(axis) > 1 && value.meaning.axes[axis] != 'N')
            letters += value.meaning.axes[axis];
    return letters;
}

std::string shapeText(const Value& value) {
    return fmt::format("{} ({})", toText(value.shape()), value.meaning.axes);
}

std::optional<Suspicion> reshapedForPermute(const Chain& chain) {
    const Link* link = findLink(chain.steps(), [](const Link& step) {
        const auto& original = step.meaning().beforeReshape;
        if (!original || !original->toSource || !step.does(Move::Reshape))
            return false;
        Shape before = original->shape;
        Shape after = step.value().shape();
        std::erase(before, 1);
        std::erase(after, 1);
        // (3, H, W) to (H * W, 3) mixes the channels up too.
        const bool movesChannels =
            after.size() == 2 && original->axes.contains('C') && before.size() == 3 &&
            (original->axes.ends_with('C') ? after.front() == before.back() : after.back() == before.front());
        return movesChannels ||
               (before != after && std::is_permutation(before.begin(), before.end(), after.begin(), after.end()));
    });
    if (link == nullptr || chain.last().meaning().toSource)
        return std::nullopt;
    const Value& input = link->previous()->value();
    return Suspicion{.link = link,
                     .message = fmt::format("{} cannot move an axis. It poured the values of {} into {} in their old "
                                            "order, so the pixels are scrambled.",
                                            link->name(), shapeText(input), toText(link->value().shape())),
                     .propose = [link, &input](const Rewriter& rewriter) {
                         std::vector<Proposal> proposals;
                         for (const char* letters : {"CHW", "HWC", "NCHW", "NHWC", "WH"}) {
                             Shape shape;
                             for (const char* letter = letters; *letter != 0; ++letter)
                                 shape.push_back(lengthAlong(input, *letter));
                             const std::string pattern = permutePattern(input, letters);
                             if (!pattern.empty() && letters != input.meaning.axes)
                                 proposals.push_back(
                                     {"Move the axes instead", shape == link->value().shape()
                                                                   ? rewriter.replace(link->stage(), pattern)
                                                                   : rewriter.wrapInput(link->stage(), pattern)});
                         }
                         return proposals;
                     }};
}

std::optional<Suspicion> takenInAnotherOrder(const Step& step, const Link& input, const Link& shown) {
    const Kind kind = input.value().kind;
    if (kind == Kind::Pil || step.effect.isSkipped)
        return std::nullopt;
    const std::string expected(kind == Kind::Tensor ? step.effect.assumes.tensorAxes : step.effect.assumes.arrayAxes);
    const std::string actual = longAxes(input.value());
    if (expected.empty() || actual.size() != 3 || actual.find('C') == expected.find('C') || !input.meaning().toSource)
        return std::nullopt;
    // With one mean for all channels, their place does not matter.
    if (step.effect.change == Change::Standardise && &shown != &input && std::isfinite(shown.gain()))
        return std::nullopt;
    return Suspicion{.link = &shown,
                     .message = fmt::format(
                         "`{}` takes {} to be in the order {}, but this one is {}. It treats {} as the channels.",
                         step.title, kind == Kind::Tensor ? "a tensor" : "an array", expected, shapeText(input.value()),
                         actual[expected.find('C')] == 'H' ? "the rows" : "the columns"),
                     .propose = [&step, &input, expected](const Rewriter& rewriter) -> std::vector<Proposal> {
                         const std::string pattern =
                             permutePattern(input.value(), input.value().ndim() == 4 ? 'N' + expected : expected);
                         const bool undoesMove = input.previous() != nullptr &&
                                                 longAxes(input.previous()->value()) == expected &&
                                                 input.does(Move::MoveAxes);
                         return {{"Leave the axes as they were", undoesMove ? rewriter.remove(input.stage()) : Edits{}},
                                 {"Put the axes in the order " + expected + " first",
                                  pattern.empty() ? Edits{} : rewriter.wrapInput(step, pattern)}};
                     },
                     .step = &shown == &input ? &step : nullptr};
}

std::optional<Suspicion> misreadAxes(const Chain& chain) {
    const std::string final = longAxes(chain.last().value());
    for (const Link& link : chain.steps()) {
        // A conversion only moves the axes, so a later move can put them right.
        if (link.effect().motion == Motion::Pointwise && chain.isComplete() && (final == "CHW" || final == "HWC") &&
            link.value().kind != Kind::Pil)
            continue;
        if (std::optional<Suspicion> suspicion = takenInAnotherOrder(link.stage(), *link.previous(), link))
            return suspicion;
    }
    return chain.failed() != nullptr ? takenInAnotherOrder(*chain.failed(), chain.last(), chain.last()) : std::nullopt;
}

/// Swapping only the rows and columns is a usual augmentation. Doing it while moving the channels is a slip.
std::optional<Suspicion> transposedByMistake(const Chain& chain) {
    const auto isUsual = [](const std::string& axes) { return axes == "CHW" || axes == "HWC"; };
    const Link* link = findLink(chain.steps(), [&](const Link& step) {
        const std::string before = longAxes(step.previous()->value());
        const std::string after = longAxes(step.value());
        return isUsual(before) && after.size() == 3 && !isUsual(after) && before.find('C') != after.find('C');
    });
    if (link == nullptr || !chain.isComplete() || isUsual(longAxes(chain.last().value())) ||
        longAxes(chain.last().value()).size() != 3)
        return std::nullopt;
    const Value& input = link->previous()->value();
    const std::string wanted = longAxes(input) == "HWC" ? "CHW" : "HWC";
    return Suspicion{
        .severity = Severity::Warning,
        .link = link,
        .message = fmt::format(
            "{} turned {} into {}, where {} is the usual order. The picture is mirrored along its diagonal, or worse.",
            link->name(), shapeText(input), shapeText(link->value()), wanted),
        .propose = [=, &input](const Rewriter& rewriter) -> std::vector<Proposal> {
            const std::string pattern = permutePattern(input, input.ndim() == 4 ? 'N' + wanted : wanted);
            return {{"Put the axes in the order " + wanted,
                     pattern.empty() ? Edits{} : rewriter.replace(link->stage(), pattern)}};
        }};
}

std::optional<Suspicion> resizedWithSwappedSize(const Chain& chain) {
    const auto aspectOf = [](const Link& link) {
        return static_cast<double>(lengthAlong(link.value(), 'W')) /
               static_cast<double>(lengthAlong(link.value(), 'H'));
    };
    const Link* link = findLink(chain.steps(), [&](const Link& step) {
        return step.does(Move::Resize) && !isAbout(aspectOf(step), 1) &&
               !isAbout(aspectOf(step), aspectOf(*step.previous())) &&
               isAbout(aspectOf(step) * aspectOf(*step.previous()), 1);
    });
    if (link == nullptr || isAbout(aspectOf(chain.last()), aspectOf(*link->previous())))
        return std::nullopt;
    const bool wantsWidthFirst = link->effect().assumes.widthComesFirst;
    const auto sizeText = [](const Link& one) {
        return fmt::format("{} wide and {} high", lengthAlong(one.value(), 'W'), lengthAlong(one.value(), 'H'));
    };
    return Suspicion{
        .severity = Severity::Warning,
        .link = link,
        .message = fmt::format("{} takes its size as {}, and the two look swapped: a picture {} became {}.",
                               link->name(), wantsWidthFirst ? "(width, height)" : "(height, width)",
                               sizeText(*link->previous()), sizeText(*link)),
        .propose = [link](const Rewriter& rewriter) -> std::vector<Proposal> {
            return {{"Swap the width and the height",
                     rewriter.reverseArgument(link->stage(),
                                              rewriter.calls(link->stage(), {"cv2.resize"}) ? "dsize" : "size")}};
        }};
}

std::optional<Suspicion> checkAxesScrambled(const Chain& chain, const Evidence& /*evidence*/) {
    for (const auto check : {reshapedForPermute, misreadAxes, transposedByMistake, resizedWithSwappedSize})
        if (std::optional<Suspicion> suspicion = check(chain))
            return suspicion;
    return std::nullopt;
}

} // namespace

Rule axesScrambledRule() {
    return {
        .id = "axes-scrambled",
        .topic = Rule::Topic::Layout,
        .symptom = "Nine grey tiles; a picture on its side; hundreds of channels.",
        .cause = "`reshape` for `permute`, CHW taken for HWC, or a size given as (height, width) to Pillow or cv2.",
        .fix = "Move the axes, or swap the size.",
        .example = {Example::File::Photo, "x = np.array(Image.open(path))\nx.reshape(3, *x.shape[:2])",
                    "np.array(Image.open(path)).transpose(2, 0, 1)"},
        .check = checkAxesScrambled,
        .causes = {"channel-count", "channel-order", "pair-misaligned", "labels-invented", "bytes-reinterpreted"},
    };
}

} // namespace rangelens
