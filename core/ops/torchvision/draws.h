#pragma once

#include "core/ops/randomness.h"
#include "core/ops/torchvision/geometry.h"

/// What torchvision's random transforms have in common.
namespace rangelens {

TorchGenerator& generatorOf(const Call& call);
/// `torch.empty(1).uniform_(low, high).item()`.
double drawBetween(const Call& call, Interval range);

Parameter chanceParameter(double fallback);
/// v2 wants `p` within 0..1.
void checkChance(const Call& call);
/// Whether to do what has the probability `p`. `done` says it in words: "flipped".
bool drawChance(Call& call, const std::string& done);

/// How often a random rectangle is drawn before one that does not fit is given up.
constexpr int placementAttempts = 10;

/// The size of the images that a `draw` is given, which v2 wants to be the same for all.
PlaneSize commonSizeOf(const Call& call);
/// A size with a share of the whole area within `scale`, and a width over height within `ratio`.
PlaneSize drawSize(const Call& call, PlaneSize whole);
/// A place for `size` inside `whole`.
CropBox drawPlace(const Call& call, PlaneSize size, PlaneSize whole);
/// The box as `get_params` gives it, noted in words for the user.
Object reportedBox(Call& call, CropBox box);
CropBox drawnBox(const Call& call);

/// The static method `get_params` of a transform's class.
Operation parameterGetter(const std::string& transform, std::vector<Parameter> parameters,
                          std::function<Object(Call&)> run);

} // namespace rangelens
