#include "core/recording/arrangements.h"

#include "core/analysis/comparison.h"
#include "core/array/error.h"
#include "core/ops/pillow/convert.h"

#include <algorithm>
#include <numeric>

namespace rangelens {
namespace {

Arrangement movedOn(Arrangement arrangement, Value value, std::string words, Move move = Move::Other) {
    arrangement.value = std::move(value);
    arrangement.moves.push_back(std::move(words));
    if (move != Move::Other)
        arrangement.move = move;
    return arrangement;
}

Shape longAxesOf(Shape shape) {
    std::erase(shape, 1);
    return shape;
}

void addConversions(std::vector<Arrangement>& choices, const Value& before, const Value& after) {
    const Mode guessed = lengthAlong(after, 'C') == 1 ? Mode::L : lengthAlong(after, 'C') == 4 ? Mode::RGBA : Mode::RGB;
    const Mode mode = after.kind == Kind::Pil ? after.mode : guessed;
    if (before.kind != Kind::Pil || mode == before.mode)
        return;
    try {
        choices.push_back(movedOn({}, pilConvert(before, mode), fmt::format("converted to mode {}", nameOf(mode)),
                                  Move::ConvertColours));
    } catch (const PythonError&) {
        return;
    } catch (const Unsupported&) {
        return;
    }
}

std::vector<Arrangement> channelChoicesOf(const Value& before, const Value& after) {
    std::vector<Arrangement> choices{{before}};
    addConversions(choices, before, after);
    const Index channels = lengthAlong(before, 'C');
    if (channels == 1 && before.meaning.axis('H') && before.meaning.axis('W')) {
        const Value plane = before.meaning.channelAxis() ? before : before.withNewAxis(before.ndim());
        Shape shape = plane.shape();
        shape[*plane.meaning.channelAxis()] = 3;
        choices.push_back(movedOn({}, plane.broadcastTo(shape), "repeated the channel"));
    }
    if (channels != 3 && channels != 4)
        return choices;
    const int axis = *before.meaning.channelAxis();
    choices.push_back(movedOn({}, before.flipped(axis), "reversed the channels"));
    if (channels == 4)
        choices.push_back(movedOn({}, before.sliced(axis, {0, 3}), "dropped the fourth channel"));
    for (Index channel = 0; channel < channels; ++channel)
        choices.push_back(movedOn({}, before.sliced(axis, {channel, 1}), "kept one channel", Move::Select));
    return choices;
}

/// Rows and columns that changed places in a turn are called by their new places, as Pillow has them.
void renameTurnedAxes(Value& value) {
    std::swap(value.meaning.axes[*value.meaning.axis('H')], value.meaning.axes[*value.meaning.axis('W')]);
    if (value.meaning.toSource)
        value.meaning.toSource = value.meaning.toSource->after({0, 1, 0, 1, 0, 0});
}

/// A batch of pictures has four. Each further axis would multiply the orders to try.
constexpr int mostPermutedAxes = 4;

void addAxisOrders(std::vector<Arrangement>& found, const Arrangement& start, const Value& after) {
    const Value squeezed = start.value.reshaped(longAxesOf(start.value.shape()));
    std::vector<int> order(squeezed.ndim());
    std::ranges::iota(order, 0);
    do {
        const Value moved = squeezed.permuted(order);
        if (moved.shape() != longAxesOf(after.shape()))
            continue;
        Arrangement arrangement = start;
        arrangement.value = moved.reshaped(after.shape());
        const bool movesChannels = moved.meaning.channelAxis() != squeezed.meaning.channelAxis();
        const bool turns = moved.meaning.axis('W') && moved.meaning.axis('W') < moved.meaning.axis('H') &&
                           squeezed.meaning.axis('H') < squeezed.meaning.axis('W');
        if (!std::ranges::is_sorted(order))
            arrangement.moves.push_back(
                fmt::format("moved the axes from {} to {}", squeezed.meaning.axes, moved.meaning.axes));
        std::vector<Arrangement> mirrorings = mirroringsOf(arrangement);
        // `permute(2, 1, 0)` is the one way to swap them that is likelier a slip than an augmentation.
        for (std::size_t i = movesChannels ? 1 : 0; turns && i < mirrorings.size(); ++i)
            renameTurnedAxes(mirrorings[i].value);
        found.append_range(mirrorings);
    } while (squeezed.ndim() <= mostPermutedAxes && std::ranges::next_permutation(order).found);
}

} // namespace

std::vector<Arrangement> mirroringsOf(const Arrangement& arrangement) {
    std::vector<Arrangement> mirrorings{arrangement};
    for (const char letter : {'W', 'H'}) {
        const std::optional<int> axis = arrangement.value.meaning.axis(letter);
        const char* move = letter == 'W' ? "mirrored left to right" : "mirrored top to bottom";
        for (std::size_t i = 0, count = mirrorings.size(); i < count && lengthAlong(arrangement.value, letter) > 1; ++i)
            mirrorings.push_back(movedOn(mirrorings[i], mirrorings[i].value.flipped(*axis), move));
    }
    return mirrorings;
}

std::vector<Arrangement> arrangementsOf(const Value& before, const Value& after) {
    std::vector<Arrangement> found;
    const Index pixels = before.array.size() / lengthAlong(before, 'C');
    if (after.array.size() % pixels != 0)
        return found;
    for (const Arrangement& choice : channelChoicesOf(before, after))
        if (choice.value.array.size() == after.array.size())
            addAxisOrders(found, choice, after);
    if (before.array.size() == after.array.size() && longAxesOf(before.shape()) != longAxesOf(after.shape()))
        found.push_back(movedOn({}, before.reshaped(after.shape()), "reshaped", Move::Reshape));
    return found;
}

} // namespace rangelens
