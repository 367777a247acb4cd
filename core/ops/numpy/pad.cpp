#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/padding.h"

#include <algorithm>

namespace rangelens {
namespace {

PadMode numpyPadMode(const Object& name) {
    constexpr std::array names = {"constant", "edge", "reflect", "symmetric", "wrap"};
    for (std::size_t i = 0; i < names.size(); ++i)
        if (name.equals(names[i]))
            return static_cast<PadMode>(i);
    throw Unsupported("`np.pad` with `mode={}` is not supported", name.repr());
}

/// Two numbers for each axis: before it and after it.
std::vector<double> pairPerAxis(const Value& given, int ndim) {
    const Shape pairs = {ndim, 2};
    if (broadcastShapes(given.shape(), pairs) != pairs)
        throw PythonError("ValueError", "np.pad needs a pair for each of the {} axes, not the shape {}", ndim,
                          toText(given.shape()));
    return given.array.broadcastTo(pairs).toDoubles();
}

Object padNdarray(Call& call) {
    Value value = subjectOf(call);
    const PadMode mode = numpyPadMode(call["mode"]);
    call.effect.extendsEdge = mode != PadMode::Constant;
    if (call.effect.extendsEdge && call.wasGiven("constant_values"))
        throw PythonError("ValueError", "constant_values goes only with mode='constant'");
    const Value amounts = asNdarray(call["pad_width"]);
    if (!isInteger(amounts.dtype()) || !isSigned(amounts.dtype()))
        throw PythonError("TypeError", "pad_width needs whole numbers, not {}", nameOf(amounts.dtype()));
    const std::vector<double> widths = pairPerAxis(amounts, value.ndim());
    const std::vector<double> fills = pairPerAxis(asNdarray(call["constant_values"]), value.ndim());
    std::vector<int> reversed = axesInOrder(value.ndim());
    std::ranges::reverse(reversed);
    const bool isFortran = !value.pythonLayout.isContiguous() && value.pythonLayout.permuted(reversed).isContiguous();

    std::vector<AxisPadding> paddings;
    for (int axis = 0; axis < value.ndim(); ++axis) {
        const std::size_t pair = 2 * static_cast<std::size_t>(axis);
        if (widths[pair] < 0 || widths[pair + 1] < 0)
            throw PythonError("ValueError", "np.pad cannot pad by a negative amount");
        const auto before = static_cast<Index>(std::min(widths[pair], 0x1p62));
        const auto after = static_cast<Index>(std::min(widths[pair + 1], 0x1p62));
        paddings.push_back({axis, before, after, fills[pair], fills[pair + 1]});
    }
    value = padded(value, std::move(paddings), mode);
    value.pythonLayout = isFortran ? denseInOrder(value.shape(), reversed) : Layout::dense(value.shape());
    return value;
}

} // namespace

void addNumpyPad(Library& library) {
    library.addForArrays({
        .title = "np.pad",
        .spellings = spelt({.numpy = "pad"}),
        .parameters = {{"array"}, {"pad_width"}, {"mode", "constant"}, {"constant_values", 0}},
        .summary = "Adds a border along each axis, the channels' too unless its width is 0.",
        .effect = {Motion::Rearranges},
        .run = padNdarray,
    });
}

} // namespace rangelens
