#pragma once

#include "core/array/dtype.h"

#include <array>
#include <functional>
#include <string_view>

/// OpenCV takes milliseconds to load, and its codecs tens of them, so the code that links to it lives in modules that
/// are loaded on first use. Each exports one table of functions. OpenCV's complaints arrive as std::invalid_argument.
namespace rangelens {

/// Pixels in C order. The memory is the caller's.
struct CvPixels {
    DType dtype = DType::UInt8;
    int rows = 0;
    int columns = 0;
    int channels = 1;
    const void* data = nullptr;
};

/// Each function fills `to`, which already has the result's shape and dtype.
struct CvImgproc {
    /// With factors of zero, the size of `to` decides.
    void (*resize)(CvPixels from, CvPixels to, double fx, double fy, int interpolation);
    void (*cvtColor)(CvPixels from, CvPixels to, int code);
    double (*threshold)(CvPixels from, CvPixels to, double level, double highest, int type);
    void (*normalize)(CvPixels from, CvPixels to, double alpha, double beta);
    void (*convertTo)(CvPixels from, CvPixels to, double alpha, double beta);
    void (*convertScaleAbs)(CvPixels from, CvPixels to, double alpha, double beta);
    void (*gaussianBlur)(CvPixels from, CvPixels to, int width, int height, double sigmaX, double sigmaY, int border);
};

struct CvImgcodecs {
    /// Calls `receive` unless OpenCV cannot decode the file.
    void (*imdecode)(std::string_view file, int flags, const std::function<void(CvPixels)>& receive);
};

/// The dtypes that OpenCV 4 computes with, in the order of its depth codes.
[[maybe_unused]] inline constexpr std::array cvDepths = {DType::UInt8, DType::Int8,    DType::UInt16, DType::Int16,
                                                         DType::Int32, DType::Float32, DType::Float64};

} // namespace rangelens
