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
    call.passesThrough = true;
    return call.first();
}

Value withTensorTypeFor(const Call& call, Value result) {
    result.tensorType = call.api() == Api::V2 ? call.image().tensorType : TensorType::Plain;
    return result;
}

void addTorchvision(Library& library) {
    library.define("torchvision.transforms.transforms", Symbol{"torchvision.transforms"});
    addToTensor(library);
    addDtypeConversions(library);
    addToPilImage(library);
    addNormalize(library);
    addContainers(library);
}

} // namespace rangelens
