#include "core/analysis/axes.h"

#include "core/array/error.h"

#include <algorithm>

namespace rangelens {

std::string pictureAxesOf(const Value& value) {
    std::string axes = value.meaning.axes;
    axes.resize(value.ndim(), 'N');
    // After a reshape has lost the H and W axes, the last unnamed axes are used as those.
    for (const char letter : {'W', 'H'})
        if (!axes.contains(letter) && axes.contains('N'))
            axes[axes.rfind('N')] = letter;
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        if (axes.rfind(axes[axis]) != axis)
            axes[axis] = 'N';
    return axes;
}

std::vector<ExtraAxis> extraAxesOf(const Value& value) {
    const std::string axes = pictureAxesOf(value);
    std::vector<ExtraAxis> extra;
    for (int axis = 0; axis < value.ndim() && value.array.size() > 0; ++axis) {
        const Index length = value.array.dim(axis);
        if ((axes[axis] == 'N' && length > 1) || (axes[axis] == 'C' && length > mostShownChannels))
            extra.push_back({axis, length, axes[axis] == 'C'});
    }
    return extra;
}

ShownSlice sliceOf(const Value& value, const Statistics& statistics, const std::vector<Index>& positions) {
    const std::vector<ExtraAxis> extra = extraAxesOf(value);
    ShownSlice slice{value, {}};
    for (std::size_t i = 0; i < extra.size(); ++i) {
        slice.value = slice.value.sliced(extra[i].axis, {positions[i], 1});
        if (extra[i].isChannels && extra[i].length == std::ssize(statistics.channels))
            slice.statistics.channels = {statistics.channels[positions[i]]};
    }
    if (slice.statistics.channels.empty())
        slice.statistics = statistics;
    return slice;
}

std::vector<std::string> usualAxisOrders(int rank) {
    if (rank < 3)
        return rank == 2 ? std::vector<std::string>{"HW", "WH"} : std::vector<std::string>{};
    std::vector<std::string> orders;
    for (const std::string order : {"HWC", "CHW", "NHW", "HWN", "CNHW", "HWNC", "HWCN"})
        if (std::ssize(order) <= rank)
            orders.push_back(std::string(rank - order.size(), 'N') + order);
    return orders;
}

void checkAxisOrder(const Value& value, const std::string& letters) {
    if (value.kind == Kind::Pil)
        throw Refusal("the axes of an image are fixed; only those of an array can be chosen");
    const auto count = [&](char letter) { return std::ranges::count(letters, letter); };
    if (count('H') != 1 || count('W') != 1 || count('C') > 1 || 2 + count('C') + count('N') != std::ssize(letters))
        throw Refusal("\"{}\" is no axis order; write H and W once, C at most once, and N for any other axis", letters);
    if (std::ssize(letters) != value.ndim())
        throw Refusal("\"{}\" names {} axes, but the array has {}", letters, letters.size(), value.ndim());
}

} // namespace rangelens
