#include "core/ops/loaders/default_loader.h"

#include "core/io/input_file.h"
#include "core/io/item.h"

namespace rangelens {
namespace {

DefaultLoader loaderOfWholeFile(const InputFile& file) {
    const std::string_view format = file.format();
    if (format == "NPY" || format == "NPZ")
        return {"numpy.load", "np.load(path)"};
    if (format == "PT")
        return {"torch.load", "torch.load(path)"};
    if (format == "safetensors")
        return {"safetensors.torch.load_file", "safetensors.torch.load_file(path)"};
    if (format == "TIFF" && file.value().kind != Kind::Pil)
        return {"tifffile.imread", "tifffile.imread(path)"};
    return {"PIL.Image.open", "Image.open(path)"};
}

} // namespace

DefaultLoader defaultLoaderFor(const InputFile& file, std::string_view entry) {
    DefaultLoader loader = loaderOfWholeFile(file);
    if (!file.content().firstForeignType.empty())
        loader.code = "torch.load(path, weights_only=False)";
    loader.code += entry.empty() ? file.defaultEntry() : entry;
    return loader;
}

} // namespace rangelens
