#include "core/array/limits.h"
#include "core/array/rearrange.h"
#include "core/ops/cv2/binding.h"
#include "core/ops/cv2/opencv.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

enum CvInterpolation : std::uint8_t {
    InterNearest,
    InterLinear,
    InterCubic,
    InterArea,
    InterLanczos,
    InterLinearExact,
    InterNearestExact
};

struct CvResizing {
    Shape shape;
    /// For the rows and the columns.
    std::array<double, 2> factors = {};
    bool isByFactors = false;
};

CvResizing cvResizing(const Call& call, const Shape& before) {
    if (!call.wasGiven("dsize"))
        throw PythonError("error", "cv2.resize needs dsize; pass None to resize by fx and fy");
    const CvSize size = cvSize(call, "dsize");
    CvResizing resizing = {{size.height, size.width, before[2]},
                           {cvNumber(call, "fy"), cvNumber(call, "fx")},
                           size.width <= 0 || size.height <= 0};
    for (const int axis : {0, 1}) {
        const auto length = static_cast<double>(before[axis]);
        if (resizing.isByFactors) {
            const double scaled = std::nearbyint(length * resizing.factors[axis]);
            if (std::isnan(scaled) || scaled < 1)
                throw PythonError("error", "cv2.resize needs a dsize above zero, or fx and fy that leave a pixel");
            resizing.shape[axis] = static_cast<Index>(std::min(scaled, 2.0 * maxArrayValues));
        } else {
            resizing.factors[axis] = static_cast<double>(resizing.shape[axis]) / length;
        }
    }
    return resizing;
}

/// Picking keeps the table of a pointwise result, works for every dtype, and follows cv2 5 where OpenCV 4 differs.
Array pickCvNearest(Array pixels, const CvResizing& resizing, bool fromCentres) {
    const bool rowsFirst = resizing.factors[0] < 1;
    for (const int axis : {rowsFirst ? 0 : 1, rowsFirst ? 1 : 0}) {
        const Index before = pixels.dim(axis);
        const Index after = resizing.shape[axis];
        const MemoryClaim claim(after * Index{sizeof(Index)});
        const double step =
            fromCentres ? static_cast<double>(before) / static_cast<double>(after) : 1 / resizing.factors[axis];
        std::vector<Index> positions(after);
        double centre = step / 2;
        for (Index i = 0; i < after; ++i, centre += step)
            positions[i] =
                std::min(static_cast<Index>(fromCentres ? centre : static_cast<double>(i) * step), before - 1);
        pixels = take(pixels, axis, positions);
    }
    return pixels;
}

Array resizeCvPixels(const Call& call, const Value& image, const CvResizing& resizing, int interpolation) {
    if (interpolation < 0 || interpolation > InterNearestExact)
        throw PythonError("error", "cv2.resize has no interpolation {}; use one of cv2.INTER_...", interpolation);
    checkAllocation(image.dtype(), resizing.shape);
    if (interpolation == InterNearest || interpolation == InterNearestExact)
        return pickCvNearest(image.array, resizing, interpolation == InterNearestExact);
    if (interpolation != InterLinearExact || (image.dtype() != DType::Int8 && image.dtype() != DType::Int32))
        requireCvArithmetic(call, image);
    const auto [fy, fx] = resizing.isByFactors ? resizing.factors : std::array<double, 2>{};
    return computeWithOpenCv(
        image.array, image.dtype(), resizing.shape,
        [&](const CvImgproc& cv, CvPixels from, CvPixels to) { cv.resize(from, to, fx, fy, interpolation); });
}

Object cvResize(Call& call) {
    const Value image = cvImage(call);
    const CvResizing resizing = cvResizing(call, image.shape());
    const int interpolation = cvInteger(call, "interpolation", InterLinear);
    call.effect.copiesNearest = interpolation == InterNearest || interpolation == InterNearestExact;
    if (call["dst"].isNumber())
        call.effect.whyItBlends = "its third argument is `dst` and not the interpolation";
    if (resizing.shape == image.shape())
        return cvResult(call, image);
    Value result = image.withValues(resizeCvPixels(call, image, resizing, interpolation));
    for (const int axis : {0, 1}) {
        const double step = 1 / resizing.factors[axis];
        // INTER_NEAREST samples at each new pixel's corner, not at its centre.
        result.meaning.remap(axis, interpolation == InterNearest ? (1 - std::max(step, 1.0)) / 2 : 0, step);
    }
    result.meaning.beforeReshape.reset();
    if (result.meaning.channelAxis().value_or(2) != 2)
        result.assumeAxes(result.meaning.axes);
    return cvResult(call, result);
}

} // namespace

void addCvResize(Library& library) {
    defineCvConstants(library, "INTER",
                      {{"NEAREST", InterNearest},
                       {"LINEAR", InterLinear},
                       {"CUBIC", InterCubic},
                       {"AREA", InterArea},
                       {"LANCZOS4", InterLanczos},
                       {"LINEAR_EXACT", InterLinearExact},
                       {"NEAREST_EXACT", InterNearestExact}});
    library.add({
        .title = "cv2.resize",
        .spellings = {{"cv2.resize"}},
        .parameters = {{"src"},
                       {"dsize", None{}},
                       {"dst", None{}},
                       {"fx", 0},
                       {"fy", 0},
                       {.name = "interpolation",
                        .fallback = int{InterLinear},
                        .choices = {"cv2.INTER_NEAREST", "cv2.INTER_NEAREST_EXACT", "cv2.INTER_LINEAR",
                                    "cv2.INTER_CUBIC", "cv2.INTER_AREA", "cv2.INTER_LANCZOS4"}}},
        .summary = "Resizes an ndarray to (width, height), blending neighbours unless interpolation= says otherwise.",
        .effect = {.motion = Motion::Resamples, .move = Move::Resize, .assumes = {.widthComesFirst = true}},
        .run = cvResize,
    });
}

} // namespace rangelens
