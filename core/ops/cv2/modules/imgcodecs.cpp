#include "core/ops/cv2/modules/interface.h"

#include <stdexcept>

#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>

namespace rangelens {
namespace {

void imdecode(std::string_view file, int flags, const std::function<void(CvPixels)>& receive) {
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    cv::Mat image;
    try {
        image = cv::imdecode(
            cv::_InputArray(reinterpret_cast<const uchar*>(file.data()), static_cast<int>(file.size())), flags);
    } catch (const cv::Exception& error) {
        throw std::invalid_argument(error.err);
    }
    if (image.empty())
        return;
    if (!image.isContinuous())
        image = image.clone();
    receive({cvDepths.at(image.depth()), image.rows, image.cols, image.channels(), image.data});
}

} // namespace

extern "C" const CvImgcodecs rangelensFunctions = {imdecode};

} // namespace rangelens
