#include "core/ops/cv2/binding.h"
#include "core/ops/cv2/opencv.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

namespace rangelens {
namespace {

constexpr int cvMinMaxNorm = 32;

Value cvImageOfVersion4(const Call& call) {
    Value image = cvImage(call);
    if (!std::ranges::contains(cvDepths, image.dtype()))
        throw Unsupported("RangeLens cannot run cv2.{} on {} values", call.name(), nameOf(image.dtype()));
    return image;
}

/// The white of values that were made to end at `highest`.
std::optional<double> cvWhite(double highest) {
    return highest > 0 ? std::optional(highest) : std::nullopt;
}

Object cvThreshold(Call& call) {
    const Value image = cvImage(call);
    requireCvArithmetic(call, image);
    const double level = cvNumber(call, "thresh");
    const double highest = cvNumber(call, "maxval");
    const int type = cvInteger(call, "type");
    if (type < 0 || type >= 32 || (type & 7) > 4)
        throw Unsupported("RangeLens does not know the threshold type {}", type);
    std::atomic<double> usedLevel = 0;
    const auto work = [&](const CvImgproc& cv, CvPixels from, CvPixels to) {
        usedLevel = cv.threshold(from, to, level, highest, type);
    };
    const bool findsLevel = type > 7;
    Value result = image.withValues(findsLevel ? computeWithOpenCv(image.array, image.dtype(), image.shape(), work)
                                               : mapWithOpenCv(image.array, image.dtype(), work));
    if (const bool isBinary = (type & 7) <= 1; isBinary)
        result.meaning.restart(cvWhite(highest));
    return Object::tuple({usedLevel.load(), cvResult(call, result)});
}

Array stretchedByOpenCv(const Array& pixels, DType dtype, double alpha, double beta) {
    const Extremes extremes = quickExtremesOf(pixels);
    if (!extremes.areAllFinite())
        return computeWithOpenCv(pixels, dtype, pixels.shape(), [&](const CvImgproc& cv, CvPixels from, CvPixels to) {
            cv.normalize(from, to, alpha, beta);
        });
    // For a float32 result, cv2 rounds the gain and the offset to float32.
    const auto rounded = [&](double term) { return dtype == DType::Float32 ? static_cast<float>(term) : term; };
    const auto [low, high] = *extremes.finite;
    const bool isFlat = high - low <= std::numeric_limits<double>::epsilon();
    const double gain = rounded(std::abs(beta - alpha) * (isFlat ? 0 : 1 / (high - low)));
    const double offset = rounded(rounded(std::min(alpha, beta)) - rounded(low * gain));
    return mapWithOpenCv(
        pixels, dtype, [&](const CvImgproc& cv, CvPixels from, CvPixels to) { cv.convertTo(from, to, gain, offset); });
}

Object cvNormalize(Call& call) {
    const Value image = cvImageOfVersion4(call);
    const int depth = cvInteger(call, "dtype", -1);
    if (cvInteger(call, "norm_type") != cvMinMaxNorm || !call["mask"].isNone() || depth >= std::ssize(cvDepths))
        throw Unsupported("RangeLens runs cv2.normalize only with cv2.NORM_MINMAX, no mask, and a dtype up to CV_64F");
    const double alpha = cvNumber(call, "alpha", 1);
    const double beta = cvNumber(call, "beta");
    Value result =
        image.withValues(stretchedByOpenCv(image.array, depth < 0 ? image.dtype() : cvDepths[depth], alpha, beta));
    // The picture's own extremes are the new black and white.
    result.meaning.restart(1.0);
    result.meaning.rescale(std::abs(beta - alpha), std::min(alpha, beta));
    return cvResult(call, result);
}

Object cvConvertScaleAbs(Call& call) {
    const Value image = cvImageOfVersion4(call);
    const double alpha = cvNumber(call, "alpha", 1);
    const double beta = cvNumber(call, "beta");
    Value result =
        image.withValues(mapWithOpenCv(image.array, DType::UInt8, [&](const CvImgproc& cv, CvPixels from, CvPixels to) {
            cv.convertScaleAbs(from, to, alpha, beta);
        }));
    result.meaning.rescale(alpha, beta);
    if (const std::optional<Interval> range = result.meaning.nominalRange(0);
        !range || std::min(range->low, range->high) < 0)
        result.meaning.restart(highestOf(DType::UInt8));
    return cvResult(call, result);
}

Object cvGaussianBlur(Call& call) {
    constexpr int widestKernel = 4095;
    const Value image = cvImage(call);
    requireCvArithmetic(call, image);
    call.requireDefaults({"hint"});
    const CvSize size = cvSize(call, "ksize");
    const double sigmaX = cvNumber(call, "sigmaX");
    const double sigmaY = cvNumber(call, "sigmaY");
    const int border = cvInteger(call, "borderType", 4);
    if (std::max(size.width, size.height) > widestKernel ||
        (std::min(size.width, size.height) <= 0 && 8 * std::max(sigmaX, sigmaY) > widestKernel))
        throw LimitExceeded("RangeLens blurs with kernels of up to {} pixels", widestKernel);
    if ((size.width > 0 && size.width % 2 == 0) || (size.height > 0 && size.height % 2 == 0))
        throw PythonError("error", "cv2.GaussianBlur needs odd numbers for ksize, not {}", call["ksize"].repr());
    return cvResult(call, image.withValues(computeWithOpenCv(image.array, image.dtype(), image.shape(),
                                                             [&](const CvImgproc& cv, CvPixels from, CvPixels to) {
                                                                 cv.gaussianBlur(from, to, size.width, size.height,
                                                                                 sigmaX, sigmaY, border);
                                                             })));
}

} // namespace

void addCvValues(Library& library) {
    defineCvConstants(library, "THRESH",
                      {{"BINARY", 0},
                       {"BINARY_INV", 1},
                       {"TRUNC", 2},
                       {"TOZERO", 3},
                       {"TOZERO_INV", 4},
                       {"OTSU", 8},
                       {"TRIANGLE", 16}});
    defineCvConstants(library, "NORM", {{"INF", 1}, {"L1", 2}, {"L2", 4}, {"MINMAX", cvMinMaxNorm}});
    defineCvConstants(library, "CV",
                      {{"8U", 0},
                       {"8UC1", 0},
                       {"8S", 1},
                       {"16U", 2},
                       {"16UC1", 2},
                       {"16S", 3},
                       {"32S", 4},
                       {"32F", 5},
                       {"32FC1", 5},
                       {"64F", 6}});
    const Parameter dst = {"dst", None{}};
    library.add({"cv2.threshold",
                 {{"cv2.threshold"}},
                 {{"src"}, {"thresh"}, {"maxval"}, {"type"}, dst},
                 "Sets the values above or below a level; gives the level and the ndarray.",
                 {Motion::Pointwise, Change::Threshold},
                 cvThreshold});
    library.add({"cv2.normalize",
                 {{"cv2.normalize"}},
                 {{"src"}, {"dst"}, {"alpha", 1}, {"beta", 0}, {"norm_type", 4}, {"dtype", -1}, {"mask", None{}}},
                 "With NORM_MINMAX, stretches this picture's own smallest and largest values to alpha and beta.",
                 {.motion = Motion::Pointwise, .change = Change::Stretch, .saturates = true},
                 cvNormalize});
    library.add({"cv2.convertScaleAbs",
                 {{"cv2.convertScaleAbs"}},
                 {{"src"}, dst, {"alpha", 1}, {"beta", 0}},
                 "Multiplies by alpha, adds beta, drops the sign, and rounds and clips to uint8.",
                 {.motion = Motion::Pointwise, .change = Change::Cast, .saturates = true},
                 cvConvertScaleAbs});
    library.add({"cv2.GaussianBlur",
                 {{"cv2.GaussianBlur"}},
                 {{"src"}, {"ksize"}, {"sigmaX"}, dst, {"sigmaY", 0}, {"borderType", 4}, {"hint", 0}},
                 "Blends each pixel with its neighbours.",
                 {.motion = Motion::Resamples, .move = Move::Blur},
                 cvGaussianBlur});
}

} // namespace rangelens
