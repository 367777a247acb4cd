#include "core/ops/cv2/opencv.h"

#include "core/array/error.h"
#include "core/array/pointwise.h"

#include <cstring>
#include <filesystem>
#include <limits>

#include <dlfcn.h>

namespace rangelens {
namespace {

/// The modules lie beside the program, wherever it was moved. Another program that links to the library finds them
/// on the search path that the CMake package gives it.
const void* loadOpenCvModule(std::string_view name) {
    const std::filesystem::path file = fmt::format("opencv_{}.so", name);
    const auto beside = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../lib/rangelens" / file;
    const auto path = std::filesystem::exists(beside) ? beside : file;
    void* module = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
    const void* functions = module != nullptr ? dlsym(module, "rangelensFunctions") : nullptr;
    if (functions == nullptr)
        throw Unsupported("This step needs OpenCV, which could not be loaded: {}", dlerror()); // NOLINT(*-mt-unsafe)
    return functions;
}

const CvImgproc& imgproc() {
    static const auto* const functions = static_cast<const CvImgproc*>(loadOpenCvModule("imgproc"));
    return *functions;
}

CvPixels cvPixelsOf(DType dtype, const Shape& shape, const void* data) {
    return {dtype, static_cast<int>(shape[0]), static_cast<int>(shape[1]), static_cast<int>(shape[2]), data};
}

void raisingCvErrors(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::invalid_argument& error) {
        throw PythonError("error", "OpenCV does not accept these arguments: {}", error.what());
    }
}

} // namespace

Array computeWithOpenCv(const Array& image, DType dtype, const Shape& shape, const CvWork& compute) {
    ArrayBuilder result(dtype, shape);
    const Array pixels = image.contiguous();
    raisingCvErrors([&] {
        compute(imgproc(), cvPixelsOf(pixels.dtype(), pixels.shape(), pixels.data<std::byte>()),
                cvPixelsOf(dtype, shape, result.data<std::byte>()));
    });
    return std::move(result).finish();
}

Array mapWithOpenCv(const Array& image, DType dtype, const CvWork& compute) {
    // A kernel may not throw, so OpenCV sees the arguments first on one pixel.
    computeWithOpenCv(image.sliced(0, {0, 1}).sliced(1, {0, 1}), dtype, {1, 1, image.dim(2)}, compute);
    return mapValues({{image, image.dtype()}}, dtype, [&](const void* const* in, void* out, Index count) {
        const auto columns = static_cast<int>(count);
        compute(imgproc(), {image.dtype(), 1, columns, 1, in[0]}, {dtype, 1, columns, 1, out});
    });
}

std::optional<Array> decodeWithOpenCv(std::string_view file, int flags) {
    if (file.size() > std::numeric_limits<int>::max())
        throw LimitExceeded("RangeLens cannot hand OpenCV a file of more than 2 GiB");
    static const auto* const functions = static_cast<const CvImgcodecs*>(loadOpenCvModule("imgcodecs"));
    std::optional<Array> image;
    raisingCvErrors([&] {
        functions->imdecode(file, flags, [&](CvPixels pixels) {
            ArrayBuilder copy(pixels.dtype, {pixels.rows, pixels.columns, pixels.channels});
            std::memcpy(copy.bytes().data(), pixels.data, copy.bytes().size());
            image = std::move(copy).finish();
        });
    });
    return image;
}

} // namespace rangelens
