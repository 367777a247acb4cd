#pragma once

#include "core/array/value.h"
#include "core/ops/operation.h"

namespace rangelens {

/// `convert_image_dtype`: another dtype, with the values scaled from the old one's range to the new one's.
Value convertImageDtype(const Value& tensor, DType dtype, Api api);
/// What torchvision takes for white: an integer dtype's maximum, else 1.
double whiteOfTensor(DType dtype);

} // namespace rangelens
