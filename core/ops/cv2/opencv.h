#pragma once

#include "core/array/array.h"
#include "core/ops/cv2/modules/interface.h"

/// The way to OpenCV itself. Arrays here are HxWxC.
namespace rangelens {

/// A new array, which `compute` fills from `image`. Raises cv2's error if OpenCV objects.
Array computeWithOpenCv(const Array& image, DType dtype, const Shape& shape,
                        const std::function<void(const CvImgproc&, CvPixels from, CvPixels to)>& compute);
/// Empty if OpenCV cannot decode the file.
std::optional<Array> decodeWithOpenCv(std::string_view file, int flags);

} // namespace rangelens
