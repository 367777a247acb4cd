#include "core/ops/arrays/arguments.h"

namespace rangelens {

void addTorch(Library& library) {
    addTorchConversions(library);
    addTorchPad(library);
    for (int i = 0; i <= static_cast<int>(DType::Float64); ++i)
        library.declare("torch." + std::string(nameOf(static_cast<DType>(i))));
    for (const auto& [alias, dtype] : {std::pair{"short", "int16"},
                                       {"int", "int32"},
                                       {"long", "int64"},
                                       {"half", "float16"},
                                       {"float", "float32"},
                                       {"double", "float64"}})
        library.define(std::string("torch.") + alias, Symbol{std::string("torch.") + dtype});
    library.declare("torch.Tensor");
}

} // namespace rangelens
