#pragma once

#include "core/array/array.h"
#include "core/ops/cv2/modules/interface.h"

/// The way to OpenCV itself. Arrays here are HxWxC.
namespace rangelens {

using CvWork = std::function<void(const CvImgproc&, CvPixels from, CvPixels to)>;

/// A new array, which `compute` fills from `image`. Raises cv2's error if OpenCV objects.
Array computeWithOpenCv(const Array& image, DType dtype, const Shape& shape, const CvWork& compute);
/// The same where `compute` treats each value alone, so that it can run on a table or on all cores.
Array mapWithOpenCv(const Array& image, DType dtype, const CvWork& compute);
/// Empty if OpenCV cannot decode the file.
std::optional<Array> decodeWithOpenCv(std::string_view file, int flags);

} // namespace rangelens
