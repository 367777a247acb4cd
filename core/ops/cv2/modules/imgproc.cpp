#include "core/ops/cv2/modules/interface.h"

#include <algorithm>
#include <stdexcept>

#include <opencv2/imgproc.hpp>

namespace rangelens {
namespace {

cv::Mat matOf(CvPixels pixels) {
    const auto depth = static_cast<int>(std::ranges::find(cvDepths, pixels.dtype) - cvDepths.begin());
    return {pixels.rows, pixels.columns, CV_MAKETYPE(depth, pixels.channels), const_cast<void*>(pixels.data)};
}

void fill(CvPixels from, CvPixels to, const std::function<void(const cv::Mat&, cv::Mat&)>& compute) {
    cv::Mat target = matOf(to);
    try {
        compute(matOf(from), target);
    } catch (const cv::Exception& error) {
        if (error.code == cv::Error::StsNoMem)
            throw std::bad_alloc();
        throw std::invalid_argument(error.err);
    }
    if (target.data != to.data)
        throw std::logic_error("OpenCV gave a result of an unexpected shape");
}

void resize(CvPixels from, CvPixels to, double fx, double fy, int interpolation) {
    fill(from, to, [&](const cv::Mat& in, cv::Mat& out) {
        cv::resize(in, out, fx > 0 ? cv::Size() : out.size(), fx, fy, interpolation);
    });
}

void cvtColor(CvPixels from, CvPixels to, int code) {
    fill(from, to, [&](const cv::Mat& in, cv::Mat& out) { cv::cvtColor(in, out, code); });
}

double threshold(CvPixels from, CvPixels to, double level, double highest, int type) {
    fill(from, to, [&](const cv::Mat& in, cv::Mat& out) { level = cv::threshold(in, out, level, highest, type); });
    return level;
}

void normalize(CvPixels from, CvPixels to, double alpha, double beta) {
    fill(from, to,
         [&](const cv::Mat& in, cv::Mat& out) { cv::normalize(in, out, alpha, beta, cv::NORM_MINMAX, out.depth()); });
}

void convertTo(CvPixels from, CvPixels to, double alpha, double beta) {
    fill(from, to, [&](const cv::Mat& in, cv::Mat& out) { in.convertTo(out, out.depth(), alpha, beta); });
}

void convertScaleAbs(CvPixels from, CvPixels to, double alpha, double beta) {
    fill(from, to, [&](const cv::Mat& in, cv::Mat& out) { cv::convertScaleAbs(in, out, alpha, beta); });
}

void gaussianBlur(CvPixels from, CvPixels to, int width, int height, double sigmaX, double sigmaY, int border) {
    fill(from, to,
         [&](const cv::Mat& in, cv::Mat& out) { cv::GaussianBlur(in, out, {width, height}, sigmaX, sigmaY, border); });
}

} // namespace

extern "C" const CvImgproc rangelensFunctions = {resize,    cvtColor,        threshold,   normalize,
                                                 convertTo, convertScaleAbs, gaussianBlur};

} // namespace rangelens
