#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/arrays/padding.h"

#include <algorithm>

namespace rangelens {
namespace {

PadMode torchPadMode(const std::string& name) {
    if (name == "constant" || name == "replicate")
        return name == "constant" ? PadMode::Constant : PadMode::Edge;
    if (name == "reflect" || name == "circular")
        return name == "reflect" ? PadMode::Reflect : PadMode::Wrap;
    throw PythonError("NotImplementedError", "F.pad has no mode '{}'", name);
}

void checkPaddedAxes(const Call& call, const Value& tensor, PadMode mode, Index amounts) {
    if (amounts % 2 != 0 || amounts > 2 * Index{tensor.ndim()})
        throw PythonError("RuntimeError", "F.pad needs two amounts for each padded axis, and there are {} axes",
                          tensor.ndim());
    if (mode == PadMode::Constant)
        return;
    if (!call["value"].isNone() && call["value"].toNumber() != 0)
        throw PythonError("RuntimeError", "`value` goes only with mode='constant'");
    const Index unpadded = tensor.ndim() - amounts / 2;
    if (amounts == 0 || amounts > 6 || unpadded < 1 || unpadded > 2)
        throw PythonError("NotImplementedError", "this mode of F.pad needs one or two axes before the padded ones");
    if (mode != PadMode::Wrap && (tensor.dtype() == DType::Bool || isWideUnsigned(tensor.dtype())))
        throw PythonError("NotImplementedError", "this mode of F.pad does not take {}", nameOf(tensor.dtype()));
}

void checkPadAmounts(PadMode mode, Index length, Index before, Index after) {
    if (mode != PadMode::Constant && std::min(before, after) < 0)
        throw Unsupported("`F.pad` with a negative amount is supported only with mode='constant'");
    const Index most = mode == PadMode::Reflect ? length - 1 : length;
    if (std::min(before, after) < -length || std::min<Index>(before, 0) + std::min<Index>(after, 0) < -length ||
        ((mode == PadMode::Reflect || mode == PadMode::Wrap) && std::max(before, after) > most))
        throw PythonError("RuntimeError", "an axis of length {} is too short to be padded by {} and {}", length, before,
                          after);
}

Object padTensor(Call& call) {
    const Value tensor = subjectOf(call);
    const PadMode mode = torchPadMode(call["mode"].toString());
    call.effect.extendsEdge = mode != PadMode::Constant;
    if (call["pad"].isNumber())
        throw PythonError("TypeError", "torch's F.pad needs a tuple of amounts, such as (2, 2, 2, 2)");
    const Shape amounts = integersOf(call["pad"]);
    checkPaddedAxes(call, tensor, mode, std::ssize(amounts));
    const double fill = call["value"].isNone() ? 0 : asTensor(call["value"].toNumber(), tensor.dtype()).array.at({});
    std::vector<AxisPadding> paddings;
    for (std::size_t pair = 0; pair < amounts.size(); pair += 2) {
        const int axis = tensor.ndim() - 1 - static_cast<int>(pair / 2);
        checkPadAmounts(mode, tensor.array.dim(axis), amounts[pair], amounts[pair + 1]);
        paddings.push_back({axis, amounts[pair], amounts[pair + 1], fill});
    }
    return padded(tensor, std::move(paddings), mode).copied();
}

} // namespace

void addTorchPad(Library& library) {
    library.addForArrays({
        .title = "F.pad",
        .spellings = spelt({.torch = "nn.functional.pad"}),
        .parameters = {{"tensor"}, {"pad"}, {"mode", "constant"}, {"value", None{}}},
        .summary = "Adds a border. The amounts start with the last axis: left, right, top, bottom.",
        .effect = {Motion::Rearranges},
        .run = padTensor,
    });
}

} // namespace rangelens
