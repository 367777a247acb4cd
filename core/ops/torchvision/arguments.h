#pragma once

#include "core/ops/torch/interpolation.h"
#include "core/ops/torchvision/spellings.h"

/// The arguments that torchvision's geometric and colour transforms have in common.
namespace rangelens {

struct PlaneSize {
    Index height = 0;
    Index width = 0;

    bool operator==(const PlaneSize&) const = default;
};

/// Raises TypeError unless it is a PIL image or a tensor of two or more axes.
const Value& pictureIn(const Object& input, const Call& call);
inline const Value& pictureOf(const Call& call) {
    return pictureIn(call.first(), call);
}
PlaneSize sizeOf(const Value& picture);
Index channelCountOf(const Value& picture);
/// Whether v2 uses its kernel for masks.
bool takesAsMask(const Call& call);
/// Raises `errorType` for a tensor without a channel axis, unless it is taken as a mask.
void requireChannelAxis(const Call& call, const char* errorType);
/// Raises TypeError unless it has 1 or 3.
void checkColourChannels(const Call& call, const Value& tensor);

std::vector<double> numbersIn(const Object& sequence);
/// Raises `errorType` unless it is a tuple or list of two numbers.
Interval pairArgument(const Call& call, std::string_view parameter, const char* errorType = "ValueError");
/// Keeps an absurd length absurd, but safe to add to another.
Index boundedLength(Index length);
/// `size`: one number for a square, or the height and the width.
PlaneSize cropSizeOf(const Call& call);
/// Stops as unsupported if one of them is an array or a tensor.
void requirePythonNumbers(const Call& call, std::initializer_list<std::string_view> parameters);
Parameter sizeParameter(std::string alias = {});

Interpolation interpolationOf(const Call& call);
Parameter interpolationParameter(std::string_view fallback);

/// `fill`, or from v2's dict the entry for the image's type.
Object fillOf(const Call& call);
void checkFill(const Call& call);

} // namespace rangelens
