#include "core/ops/arrays/construction.h"
#include "core/ops/arrays/dtypes.h"
#include "core/ops/torchvision/arguments.h"
#include "core/ops/torchvision/to_tensor.h"

namespace rangelens {
namespace {

/// An ndarray keeps its axes as they are, so HWC is then mistaken for CHW.
Value wrappedTensor(const Call& call, TensorType type) {
    const Value* given = call.first().value();
    const Object data = given != nullptr && given->kind == Kind::Pil ? tensorFromPil(*given) : call.first();
    Value tensor = asTensor(data, call["dtype"].isNone() ? std::nullopt : std::optional(torchDType(call["dtype"])));
    if (type == TensorType::Image && tensor.ndim() < 2)
        throw PythonError("ValueError", "an image needs 2 or more dimensions, not {}", tensor.ndim());
    if (type == TensorType::Image && tensor.ndim() == 2)
        tensor = tensor.withNewAxis(0);
    tensor.tensorType = type;
    return tensor;
}

void addWrapper(Library& library, const std::string& name, TensorType type, std::string summary) {
    library.add({
        .title = "tv_tensors." + name,
        .spellings = {{"torchvision.tv_tensors." + name, Form::Function, Api::V2}},
        .parameters = {{"data"}, {"dtype", None{}}, {"device", None{}}, {"requires_grad", None{}}},
        .summary = std::move(summary),
        .effect = {Motion::Pointwise, Change::Cast},
        .run = [type](Call& call) { return wrappedTensor(call, type); },
    });
}

/// `letters` says what to give, in order, from C, H and W.
void addMeasure(Library& library, std::vector<Spelling> spellings, const std::string& letters, std::string summary) {
    const std::string& name = spellings.front().name;
    library.add({
        .title = name.substr(name.rfind('.') + 1),
        .spellings = std::move(spellings),
        .parameters = {{"img"}},
        .summary = std::move(summary),
        .run =
            [letters](Call& call) {
                const Value& picture = pictureOf(call);
                std::vector<Object> lengths;
                for (const char letter : letters)
                    lengths.emplace_back(letter == 'C'   ? channelCountOf(picture)
                                         : letter == 'H' ? sizeOf(picture).height
                                                         : sizeOf(picture).width);
                return lengths.size() == 1 ? lengths.front() : Object::list(lengths);
            },
    });
}

} // namespace

void addTvTensors(Library& library) {
    addWrapper(library, "Image", TensorType::Image, "Makes a tensor that v2 knows to be an image.");
    addWrapper(library, "Mask", TensorType::Mask,
               "Makes a tensor that v2 knows to be a mask, so it never blends, scales or recolours it.");
    addMeasure(library, inBothApis("", "get_dimensions"), "CHW", "Gives [channels, height, width].");
    addMeasure(library, inBothApis("", "get_image_size"), "WH", "Gives [width, height].");
    addMeasure(library, inV2("", "get_size"), "HW", "Gives [height, width].");
    addMeasure(library, inBothApis("", "get_image_num_channels"), "C", "Gives the number of channels.");
}

} // namespace rangelens
