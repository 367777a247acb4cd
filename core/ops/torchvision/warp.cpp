#include "core/ops/torchvision/warp.h"

#include "core/array/arithmetic.h"
#include "core/array/element.h"
#include "core/ops/torch/affine_sampling.h"
#include "core/ops/torch/planes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace rangelens {
namespace {

/// How many whole pixels the corners span along one axis, worked out in float32 as torchvision does.
Index expandedLength(double perColumn, double perRow, double shift, PlaneSize size, Index length, Api api) {
    std::vector<float> corners;
    for (const Index x : {-size.width, size.width}) {
        for (const Index y : {-size.height, size.height}) {
            const float across = static_cast<float>(x) / 2 * static_cast<float>(perColumn);
            const float corner = across + static_cast<float>(y) / 2 * static_cast<float>(perRow) +
                                 static_cast<float>(shift) + static_cast<float>(length) / 2;
            corners.push_back(std::trunc(api == Api::V1 ? corner / 1e-4F : corner * 1e4F) * 1e-4F);
        }
    }
    const auto [low, high] = std::minmax_element(corners.begin(), corners.end());
    const auto span = truncated<Index>(std::ceil(*high) - std::floor(*low));
    if (span < 0)
        throw PythonError("ValueError", "the angle and the centre must be finite");
    return span;
}

std::vector<double> warpFillOf(const Call& call) {
    const Object fill = fillOf(call);
    if (fill.isNone())
        return call.api() == Api::V1 && call.spelling().form == Form::Transform ? std::vector{0.0}
                                                                                : std::vector<double>{};
    const std::vector<double> numbers = fill.items() != nullptr ? numbersIn(fill) : std::vector{fill.toNumber()};
    if (numbers.size() != 1 && std::ssize(numbers) != channelCountOf(call.image()))
        throw PythonError("ValueError", "fill has {} values for {} channels", numbers.size(),
                          channelCountOf(call.image()));
    return numbers;
}

void checkWarpable(const Call& call, Interpolation mode) {
    const Value& tensor = call.image();
    if (mode != Interpolation::Nearest && mode != Interpolation::Bilinear)
        throw PythonError("ValueError", "{} can use only nearest or bilinear on a tensor, not {}", call.name(),
                          nameOf(mode));
    const bool isV1 = call.api() == Api::V1;
    requireChannelAxis(call, !isV1 ? "ValueError" : warpFillOf(call).empty() ? "RuntimeError" : "IndexError");
    if (isV1 && tensor.ndim() > 4)
        throw PythonError("RuntimeError", "{} takes at most one batch axis, not the shape {}", call.name(),
                          toText(tensor.shape()));
    if (isHalfPrecision(tensor.dtype()))
        throw Unsupported("`{}` on {} is not supported; convert it to float32 first", call.name(),
                          nameOf(tensor.dtype()));
}

PixelMap shiftByHalf(PlaneSize size, double sign) {
    return {1, 0, sign * static_cast<double>(size.width) / 2, 0, 1, sign * static_cast<double>(size.height) / 2};
}

} // namespace

PixelMap inverseMatrix(const Warp& warp, Point centre) {
    constexpr double radiansPerDegree = std::numbers::pi / 180;
    const double turn = warp.angle * radiansPerDegree;
    const double shearY = warp.shear.y * radiansPerDegree;
    const double slant = std::tan(warp.shear.x * radiansPerDegree);
    const double cosine = std::cos(turn - shearY) / std::cos(shearY);
    const double sine = std::sin(turn - shearY) / std::cos(shearY);
    const PixelMap linear{(std::cos(turn) - sine * slant) / warp.scale,
                          (cosine * slant + std::sin(turn)) / warp.scale,
                          0,
                          -sine / warp.scale,
                          cosine / warp.scale,
                          0};
    PixelMap matrix = linear.after({1, 0, -centre.x - warp.translation.x, 0, 1, -centre.y - warp.translation.y});
    matrix.x0 += centre.x;
    matrix.y0 += centre.y;
    return matrix;
}

Value warpedTensor(Call& call, const Warp& warp, bool expand) {
    const Value& tensor = call.image();
    const Interpolation mode = takesAsMask(call) ? Interpolation::Nearest : interpolationOf(call);
    checkWarpable(call, mode);
    call.effect.copiesNearest = isNearest(mode);
    const PlaneSize before = sizeOf(tensor);
    const std::optional<Point> centre = centreOf(call);
    const PixelMap matrix = inverseMatrix(warp, centre ? shiftByHalf(before, -1)(*centre) : Point{});
    const PlaneSize after =
        expand ? PlaneSize{expandedLength(matrix.yx, matrix.yy, matrix.y0, before, before.height, call.api()),
                           expandedLength(matrix.xx, matrix.xy, matrix.x0, before, before.width, call.api())}
               : before;
    const Array floats = sampledAffinely(tensor.array, {matrix, after.height, after.width,
                                                        mode == Interpolation::Bilinear, warpFillOf(call), call.api()});
    const bool roundsAnyDType = call.api() == Api::V2 && !isFloat(tensor.dtype());
    Value result =
        tensor.withValues(restoredDType(roundsAnyDType ? apply(Unary::Round, floats) : floats, tensor.dtype()))
            .copied();
    std::optional<PixelMap>& toSource = result.meaning.toSource;
    if (toSource && result.meaning.axes.ends_with("HW"))
        toSource = toSource->after(shiftByHalf(before, 1).after(matrix).after(shiftByHalf(after, -1)));
    else
        toSource.reset();
    return withTensorTypeFor(call, settledAfterResizing(result));
}

std::optional<Point> centreOf(const Call& call) {
    if (call["center"].isNone())
        return std::nullopt;
    const Interval pair = pairArgument(call, "center");
    return Point{pair.low, pair.high};
}

Interval angleRange(const Call& call, std::string_view parameter) {
    if (!call[parameter].isNumber())
        return pairArgument(call, parameter);
    const double reach = call[parameter].toNumber();
    if (reach < 0)
        throw PythonError("ValueError", "a single number for {} cannot be negative", parameter);
    return {-reach, reach};
}

void checkWarpArguments(const Call& call) {
    angleRange(call, "degrees");
    centreOf(call);
    checkFill(call);
}

} // namespace rangelens
