#pragma once

#include "core/ops/library.h"

namespace rangelens {

/// The class and the function of that name in v1 and in v2. Either name may be empty.
std::vector<Spelling> inBothApis(const std::string& transform, const std::string& function = {});
std::vector<Spelling> inV2(const std::string& transform, const std::string& function = {});

/// For a v2 kernel with nothing to do for this type of input: a transform passes it through, and a function raises.
Object passThrough(Call& call);
/// v2 keeps `tv_tensors.Image` and `Mask`, while v1 gives plain tensors.
Value withTensorTypeFor(const Call& call, Value result);

// Parameters that a form can offer.
Parameter flagParameter(std::string name, bool fallback);
Parameter sliderParameter(std::string name, std::optional<Object> fallback, double low, double high);

void addToTensor(Library& library);
void addToPilImage(Library& library);
void addDtypeConversions(Library& library);
void addNormalize(Library& library);
void addContainers(Library& library);
void addTvTensors(Library& library);
void addInterpolationModes(Library& library);
void addInterpolate(Library& library);
void addResize(Library& library);
void addCrops(Library& library);
void addRandomCrops(Library& library);
void addPad(Library& library);
void addFlips(Library& library);
void addRotation(Library& library);
void addAffine(Library& library);
void addGrayscale(Library& library);
void addColourJitter(Library& library);
void addInversions(Library& library);
void addErasing(Library& library);

} // namespace rangelens
