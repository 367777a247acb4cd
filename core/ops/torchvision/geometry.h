#pragma once

#include "core/ops/pillow/geometry.h"
#include "core/ops/torchvision/arguments.h"

/// The kernels that several geometric transforms share. Each takes a PIL image or a tensor, and reads the rest of its
/// arguments from the call.
namespace rangelens {

struct CropBox {
    Index top = 0;
    Index left = 0;
    PlaneSize size;
};

/// By `interpolation` and `antialias`. A picture that has the size already is returned as it is.
Value resizedPicture(Call& call, const Value& picture, PlaneSize size);
/// The size that `size`, and `max_size` where there is one, make of `before`.
PlaneSize resizedSize(const Call& call, PlaneSize before);
/// What lies beyond the edges is 0.
Value croppedPicture(const Value& picture, CropBox box);

/// `Tensor.flip`, which copies.
Value flippedTensor(const Value& tensor, int axis);

/// `padding`: one number for all sides, two for across and down, or left, top, right and bottom.
PilBorder borderOf(const Call& call);
void checkPadding(const Call& call);
Parameter paddingModeParameter();
/// By `fill` and `padding_mode`.
Value paddedPicture(Call& call, const Value& picture, PilBorder border);
Value paddedWithZeros(const Value& picture, PilBorder border);

/// Floats back in the dtype that they were made from, rounded if torchvision rounds for it.
Array restoredDType(const Array& floats, DType dtype);
/// torchvision moves integers as float32, which has too few digits for those above 2^24.
Array roundedThroughFloat32(const Array& array);
PilFilter pilFilterOf(Interpolation mode);
PilColour pilFillOf(const Object& fill, const Value& image);

} // namespace rangelens
