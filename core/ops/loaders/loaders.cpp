#include "core/io/input_file.h"
#include "core/io/item.h"
#include "core/io/jpeg/jpeg_samples.h"
#include "core/io/tiff/tiff_reader.h"
#include "core/ops/library.h"
#include "core/ops/loaders/default_loader.h"

namespace rangelens {
namespace {

Object plainAsObject(const Item::Plain& plain) {
    return std::visit(
        []<class T>(const T& held) -> Object {
            if constexpr (std::is_same_v<T, std::monostate>)
                return None{};
            else
                return held;
        },
        plain);
}

Value freshlyLoaded(Value array) {
    array.block = std::make_shared<const MemoryBlock>();
    return array;
}

Object loadItem(const InputFile& file, const Item& item, const std::string& subscript) {
    if (item.type == Item::Type::Plain)
        return plainAsObject(item.plain);
    if (item.type == Item::Type::Array)
        return freshlyLoaded(file.value(subscript));
    if (item.type == Item::Type::Opaque)
        return Symbol{"the file's entry " + subscript};
    std::vector<Object> children;
    children.reserve(item.children.size());
    for (std::size_t i = 0; i < item.children.size(); ++i)
        children.push_back(loadItem(file, item.children[i], subscript + item.subscriptOf(i)));
    if (item.type != Item::Type::Dict)
        return item.type == Item::Type::Tuple ? Object::tuple(std::move(children)) : Object::list(std::move(children));
    auto dict = std::make_shared<Dict>();
    for (std::size_t i = 0; i < children.size(); ++i)
        dict->set(plainAsObject(item.keys[i]), std::move(children[i]));
    return dict;
}

/// Raises `errorType` unless `operation` is the loader for the file.
Object loadWith(Call& call, std::string_view operation, const char* errorType) {
    const InputFile& file = call.context().file();
    if (const DefaultLoader usual = defaultLoaderFor(file, {}); usual.operation != operation)
        throw PythonError(errorType, "{} cannot read {}, which is a {} file. Use {}", call.operation().title,
                          file.name(), file.format(), usual.code);
    return loadItem(file, file.content(), "");
}

Object loadWithPillow(Call& call) {
    call.requireDefaults({"mode"});
    if (const InputFile& file = call.context().file(); call.context().loadsTruncatedImages() && file.format() == "JPEG")
        return freshlyLoaded(*file.decodedAs(
            "truncated", [&](std::string_view content) { return withJpegEndMarker(file, content, true)->value(); }));
    if (const InputFile& file = call.context().file(); file.format() == "TIFF" && file.value().kind != Kind::Pil)
        return freshlyLoaded(file.valueReadBy(readTiffAsPillow));
    return loadWith(call, "PIL.Image.open", "UnidentifiedImageError");
}

Object loadWithTifffile(Call& call) {
    if (!call["options"].toItems().empty())
        throw Unsupported("tifffile.imread is supported with the path alone");
    if (const InputFile& file = call.context().file(); file.format() == "TIFF")
        return freshlyLoaded(file.valueReadBy(readTiffAsArray));
    return loadWith(call, "tifffile.imread", "TiffFileError");
}

Object loadWithNumpy(Call& call) {
    if (!call["mmap_mode"].isNone() && !call["mmap_mode"].equals("r") && !call["mmap_mode"].equals("c"))
        call.requireDefaults({"mmap_mode"});
    if (call.context().file().format() == "PT")
        throw Unsupported("np.load gives only the raw bytes of a .pt file. Use torch.load(path)");
    return loadWith(call, "numpy.load", call["allow_pickle"].toBool() ? "UnpicklingError" : "ValueError");
}

Object loadWithTorch(Call& call) {
    const std::string_view format = call.context().file().format();
    if (format == "safetensors")
        return loadWith(call, "safetensors.torch.load_file", "");
    const std::string& foreign = call.context().file().content().firstForeignType;
    if (!foreign.empty() && !call["weights_only"].equals(false))
        throw Unsupported(
            "the file holds {}, which torch.load refuses unless it is marked as safe. If you trust the file, "
            "pass weights_only=False",
            foreign);
    return loadWith(call, "torch.load", format == "NPZ" ? "RuntimeError" : "UnpicklingError");
}

Object loadSafetensors(Call& call) {
    return loadWith(call, "safetensors.torch.load_file", "SafetensorError");
}

Object loadSafetensorsForNumpy(Call& call) {
    return mapLeaves(loadSafetensors(call), [](const Object& tensor) -> Object {
        if (tensor.value()->dtype() == DType::BFloat16)
            throw PythonError("TypeError", "NumPy has no bfloat16. Use safetensors.torch.load_file");
        Value array = *tensor.value();
        array.kind = Kind::NdArray;
        return array;
    });
}

} // namespace

void addLoaders(Library& library) {
    library.add({
        .title = "Image.open",
        .spellings = {{"PIL.Image.open"}},
        .parameters = {{"fp"}, {"mode", "r"}, {"formats", None{}}},
        .summary = "Opens the file as a PIL image, keeping its mode, its palette indices and 16-bit grey.",
        .effect = {Motion::Loads},
        .run = loadWithPillow,
    });
    library.add({
        .title = "tifffile.imread",
        .spellings = {{"tifffile.imread"}},
        .parameters = {{"files"}, {"**options"}},
        .summary = "Reads a TIFF's samples as they are stored, at any depth and with any number of channels or pages.",
        .effect = {.motion = Motion::Loads, .loading = {.readsAllPages = true}},
        .run = loadWithTifffile,
    });
    library.add({
        .title = "np.load",
        .spellings = {{"numpy.load"}},
        .parameters =
            {{"file"}, {"mmap_mode", None{}}, {"allow_pickle", false}, {"fix_imports", true}, {"encoding", "ASCII"}},
        .summary = "Reads the array in a .npy file, or the named arrays in a .npz file.",
        .effect = {Motion::Loads},
        .run = loadWithNumpy,
    });
    library.add({
        .title = "torch.load",
        .spellings = {{"torch.load"}},
        .parameters = {{"f"}, {"map_location", None{}}, {"weights_only", None{}}, idleParameter("mmap", None{})},
        .summary = "Reads the tensor in a .pt file, or its dicts and lists of tensors.",
        .effect = {Motion::Loads},
        .run = loadWithTorch,
    });
    library.add({
        .title = "load_file",
        .spellings = {{"safetensors.torch.load_file"}},
        .parameters = {{"filename"}, {"device", "cpu"}},
        .summary = "Reads the named tensors in a .safetensors file.",
        .effect = {Motion::Loads},
        .run = loadSafetensors,
    });
    library.add({
        .title = "load_file",
        .spellings = {{"safetensors.numpy.load_file"}},
        .parameters = {{"filename"}},
        .summary = "Reads a .safetensors file as named NumPy arrays.",
        .effect = {Motion::Loads},
        .run = loadSafetensorsForNumpy,
    });
}

} // namespace rangelens
