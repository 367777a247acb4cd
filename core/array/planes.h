#pragma once

#include "core/array/scan.h"

/// Scanning views that differ only in where they start, such as the channels of an image. They are read in one pass,
/// since they are usually interleaved.
namespace rangelens {

using PlaneVisitor = std::function<void(std::size_t plane, Index part, const void* values, Index count)>;

/// Each plane is seen in the parts and runs that its own `Scan` has.
void scanPlanes(std::span<const Array> planes, DType readAs, const PlaneVisitor& visitor);
std::vector<Extremes> extremesOfPlanes(std::span<const Array> planes);

/// float32 if it holds every value of `dtype`, else float64.
inline DType realTypeFor(DType dtype) {
    return dtype == DType::Float32 || byteSize(dtype) <= 2 ? DType::Float32 : DType::Float64;
}

} // namespace rangelens
