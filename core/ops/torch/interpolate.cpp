#include "core/ops/torch/interpolation.h"
#include "core/ops/torchvision/spellings.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

/// `size` or `scale_factor`, once for each axis after the batch and the channels.
std::vector<Object> perSpatialAxis(const Object& argument, const Value& tensor) {
    const int count = std::max(tensor.ndim() - 2, 0);
    if (argument.items() == nullptr)
        return std::vector<Object>(count, argument);
    if (std::ssize(*argument.items()) != count)
        throw PythonError("ValueError",
                          "interpolate takes the first two axes of {} for batch and channels, so {} does not fit the "
                          "rest; add a batch axis with unsqueeze(0)",
                          toText(tensor.shape()), argument.repr());
    return *argument.items();
}

std::vector<Stretch> stretchesOf(const Call& call, const Value& tensor) {
    const bool bySize = !call["size"].isNone();
    if (bySize != call["scale_factor"].isNone())
        throw PythonError("ValueError", "interpolate needs either size or scale_factor");
    const bool recomputes = call["recompute_scale_factor"].toBool();
    if (bySize && recomputes)
        throw PythonError("ValueError", "recompute_scale_factor goes with scale_factor, not with size");
    std::vector<Stretch> stretches;
    int axis = 2;
    for (const Object& number : perSpatialAxis(call[bySize ? "size" : "scale_factor"], tensor)) {
        const double scaled = static_cast<double>(tensor.array.dim(axis++)) * number.toNumber();
        stretches.push_back({bySize        ? number.toInteger()
                             : scaled >= 1 ? std::llround(std::floor(std::min(scaled, 0x1p62)))
                                           : 0});
        if (!bySize && !recomputes && !call["mode"].equals("area"))
            stretches.back().factor = number.toNumber();
    }
    return stretches;
}

void checkInterpolatedDType(DType dtype, const Resampling& how, bool isPlane) {
    const bool takesBytes = isNearest(how.mode) || (isPlane && how.mode != Interpolation::Area);
    if (!isFloat(dtype) && !(dtype == DType::UInt8 && takesBytes))
        throw PythonError("NotImplementedError", "interpolate has no {} mode for {}; convert with .float() first",
                          nameOf(how.mode), nameOf(dtype));
    if (isHalfPrecision(dtype) && how.antialias)
        throw PythonError("NotImplementedError", "interpolate cannot antialias {}", nameOf(dtype));
    if (isHalfPrecision(dtype) && !isNearest(how.mode))
        throw Unsupported("smooth interpolation of {} is not supported; convert with .float() first", nameOf(dtype));
}

Interpolation interpolationModeOf(const Call& call, int ndim) {
    const std::string& name = call["mode"].toString();
    if (ndim == 5 && (name == "trilinear" || name == "area" || name.starts_with("nearest")))
        throw Unsupported("interpolating a volume is not supported");
    const std::optional<Interpolation> mode = interpolationNamed(name == "linear" ? "bilinear" : name);
    const bool suitsAnyAxes = mode && (isNearest(*mode) || mode == Interpolation::Area);
    if (suitsAnyAxes && !call["align_corners"].isNone())
        throw PythonError("ValueError", "align_corners does not go with the mode {}", name);
    if (call["antialias"].toBool() && (!mode || suitsAnyAxes || ndim != 4 || name == "linear"))
        throw PythonError("ValueError", "antialias needs 4 axes and the mode bilinear, bicubic or lanczos");
    if (!mode || (suitsAnyAxes ? ndim != 3 && ndim != 4 : ndim != (name == "linear" ? 3 : 4)))
        throw PythonError("NotImplementedError", "interpolate has no mode '{}' for a tensor with {} axes", name, ndim);
    if (mode == Interpolation::Lanczos && call["align_corners"].toBool())
        throw PythonError("ValueError", "align_corners does not go with the mode lanczos");
    return *mode;
}

Object runInterpolate(Call& call) {
    if (call.image().kind != Kind::Tensor)
        throw PythonError("AttributeError", "interpolate needs a tensor, not {}", call.first().typeName());
    Value tensor = call.image();
    tensor.tensorType = TensorType::Plain;
    const std::vector<Stretch> stretches = stretchesOf(call, tensor);
    const Resampling how{interpolationModeOf(call, tensor.ndim()), call["antialias"].toBool(),
                         call["align_corners"].toBool(), true};
    call.effect.copiesNearest = isNearest(how.mode);
    checkInterpolatedDType(tensor.dtype(), how, tensor.ndim() == 4);
    // With three axes only the last is resized.
    const Stretch height = tensor.ndim() == 4 ? stretches.front() : Stretch{tensor.array.dim(1)};
    return interpolated(tensor, height, stretches.back(), how);
}

} // namespace

void addInterpolate(Library& library) {
    library.add({
        .title = "interpolate",
        .spellings = {{"torch.nn.functional.interpolate"}},
        .parameters = {{"input"},
                       {"size", None{}},
                       {"scale_factor", None{}},
                       {.name = "mode",
                        .fallback = "nearest",
                        .choices = {"'nearest'", "'nearest-exact'", "'bilinear'", "'bicubic'", "'area'"}},
                       {"align_corners", None{}},
                       {"recompute_scale_factor", None{}},
                       flagParameter("antialias", false)},
        .summary = "Resizes every axis after the first two, which it takes for the batch and the channels.",
        .effect = {.motion = Motion::Resamples, .move = Move::Resize, .assumes = {.tensorAxes = "CHW"}},
        .run = runInterpolate,
    });
}

} // namespace rangelens
