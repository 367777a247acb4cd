#include "core/ops/torchvision/spellings.h"

namespace rangelens {
namespace {

void addSpellings(std::vector<Spelling>& spellings, Api api, const std::string& transform,
                  const std::string& function) {
    const std::string module = api == Api::V1 ? "torchvision.transforms." : "torchvision.transforms.v2.";
    if (!transform.empty())
        spellings.push_back({module + transform, Form::Transform, api});
    if (!function.empty())
        spellings.push_back({module + "functional." + function, Form::Function, api});
}

} // namespace

std::vector<Spelling> inBothApis(const std::string& transform, const std::string& function) {
    std::vector<Spelling> spellings;
    addSpellings(spellings, Api::V1, transform, function);
    addSpellings(spellings, Api::V2, transform, function);
    return spellings;
}

std::vector<Spelling> inV2(const std::string& transform, const std::string& function) {
    std::vector<Spelling> spellings;
    addSpellings(spellings, Api::V2, transform, function);
    return spellings;
}

Object passThrough(Call& call) {
    if (call.spelling().form != Form::Transform)
        throw PythonError("TypeError", "{} does not take {}", call.name(), call.first().typeName());
    call.effect.isSkipped = true;
    return call.first();
}

Value withTensorTypeFor(const Call& call, Value result) {
    result.tensorType = call.api() == Api::V2 ? call.image().tensorType : TensorType::Plain;
    return result;
}

Parameter flagParameter(std::string name, bool fallback) {
    return {.name = std::move(name), .fallback = fallback, .choices = {"False", "True"}};
}

Parameter sliderParameter(std::string name, std::optional<Object> fallback, double low, double high) {
    return {.name = std::move(name), .fallback = std::move(fallback), .range = Interval{low, high}};
}

void addTorchvision(Library& library) {
    library.define("torchvision.transforms.transforms", Symbol{"torchvision.transforms"});
    const std::size_t first = library.operations.size();
    addToTensor(library);
    addDtypeConversions(library);
    addToPilImage(library);
    addNormalize(library);
    addResize(library);
    addCrops(library);
    addRandomCrops(library);
    addPad(library);
    addFlips(library);
    addRotation(library);
    addAffine(library);
    addGrayscale(library);
    addColourJitter(library);
    addInversions(library);
    addErasing(library);
    addContainers(library);
    addTvTensors(library);
    addInterpolationModes(library);
    for (Operation& operation : std::span(library.operations).subspan(first))
        if (operation.effect.motion != Motion::Pointwise)
            operation.effect.assumes.tensorAxes = "CHW";
    addInterpolate(library);
}

} // namespace rangelens
