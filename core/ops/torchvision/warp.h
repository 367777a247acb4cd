#pragma once

#include "core/ops/torchvision/draws.h"

/// What rotations and affine transforms have in common.
namespace rangelens {

/// Angles are in degrees, clockwise.
struct Warp {
    double angle = 0;
    Point translation = {};
    double scale = 1;
    Point shear = {};
};

/// From the result back to the input, for a warp around `centre`.
PixelMap inverseMatrix(const Warp& warp, Point centre);
/// By `interpolation`, `center` and `fill`.
Value warpedTensor(Call& call, const Warp& warp, bool expand);

std::optional<Point> centreOf(const Call& call);
/// One number stands for that far either way.
Interval angleRange(const Call& call, std::string_view parameter);
/// Checks `degrees`, `center` and `fill`.
void checkWarpArguments(const Call& call);

} // namespace rangelens
