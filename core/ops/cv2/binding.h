#pragma once

#include "core/ops/library.h"

#include <initializer_list>

/// How cv2 takes its arguments and hands back its results.
namespace rangelens {

constexpr Index mostCvChannels = 128;

/// The ndarray as OpenCV sees it: rows, columns and channels, with 64-bit integers cut to int32.
Value cvImage(const Call& call, const Object& argument);
inline Value cvImage(const Call& call) {
    return cvImage(call, call.first());
}
/// Raises cv2's error for any other dtype.
void requireCvDtype(const Call& call, const Value& image, std::initializer_list<DType> dtypes);
/// Those that OpenCV can blend and compare.
void requireCvArithmetic(const Call& call, const Value& image);

/// None stands for `fallback`.
int cvInteger(const Call& call, std::string_view parameter, int fallback = 0);
double cvNumber(const Call& call, std::string_view parameter, double fallback = 0);

struct CvSize {
    int width = 0;
    int height = 0;
};
CvSize cvSize(const Call& call, std::string_view parameter);

/// A new ndarray in C order, without a channel axis of length 1.
Value cvArray(const Value& image);
/// As `cvArray`, but written into the call's `dst` if that fits.
Value cvResult(Call& call, const Value& image);

void defineCvConstants(Library& library, std::string_view prefix,
                       std::initializer_list<std::pair<std::string_view, int>> constants);

void addCvColour(Library& library);
void addCvImread(Library& library);
void addCvMoves(Library& library);
void addCvResize(Library& library);
void addCvValues(Library& library);

} // namespace rangelens
