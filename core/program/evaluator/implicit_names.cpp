#include "core/program/evaluator/implicit_names.h"

#include "core/ops/catalogue.h"

namespace rangelens {

const std::map<std::string, std::string, std::less<>>& namesWithoutImport() {
    static const std::map<std::string, std::string, std::less<>> names = {
        {"np", "numpy"},
        {"numpy", "numpy"},
        {"torch", "torch"},
        {"nn", "torch.nn"},
        {"torchvision", "torchvision"},
        {"cv2", "cv2"},
        {"PIL", "PIL"},
        {"Image", "PIL.Image"},
        {"ImageOps", "PIL.ImageOps"},
        {"transforms", "torchvision.transforms"},
        {"T", "torchvision.transforms"},
        {"v2", "torchvision.transforms.v2"},
        {"TF", "torchvision.transforms.functional"},
        {"tv_tensors", "torchvision.tv_tensors"},
        {"decode_image", "torchvision.io.decode_image"},
        {"read_image", "torchvision.io.read_image"},
        {"ImageReadMode", "torchvision.io.ImageReadMode"},
        {"tf", "tensorflow"},
        {"math", "math"},
        {"random", "random"},
        {"os", "os"},
        {"Path", "pathlib.Path"},
        {"DataLoader", "torch.utils.data.DataLoader"},
        {"logging", "logging"},
        {"argparse", "argparse"},
        {"plt", "matplotlib.pyplot"},
    };
    return names;
}

std::string canonicalName(const std::string& name) {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string::npos || dot == 0 || name.size() > 200)
        return name;
    const std::string parent = canonicalName(name.substr(0, dot));
    const Object* alias = findConstant(parent);
    return (alias != nullptr && alias->is<Symbol>() ? alias->get<Symbol>()->name : parent) + name.substr(dot);
}

} // namespace rangelens
