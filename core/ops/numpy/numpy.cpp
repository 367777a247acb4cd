#include "core/ops/arrays/arguments.h"

#include <limits>
#include <numbers>

namespace rangelens {
namespace {

void addNumpyConstants(Library& library) {
    for (int i = 0; i <= static_cast<int>(DType::Float64); ++i)
        if (const auto dtype = static_cast<DType>(i); dtype != DType::BFloat16)
            library.declare("numpy." + std::string(nameOf(dtype)));
    for (const auto& [alias, dtype] : {std::pair{"bool_", "bool"},
                                       {"ubyte", "uint8"},
                                       {"byte", "int8"},
                                       {"ushort", "uint16"},
                                       {"short", "int16"},
                                       {"intc", "int32"},
                                       {"int_", "int64"},
                                       {"intp", "int64"},
                                       {"long", "int64"},
                                       {"longlong", "int64"},
                                       {"uint", "uint64"},
                                       {"half", "float16"},
                                       {"single", "float32"},
                                       {"double", "float64"}})
        library.define(std::string("numpy.") + alias, Symbol{std::string("numpy.") + dtype});
    library.define("numpy.newaxis", None{});
    library.define("numpy.pi", std::numbers::pi);
    library.define("numpy.inf", std::numeric_limits<double>::infinity());
    library.define("numpy.nan", std::numeric_limits<double>::quiet_NaN());
}

} // namespace

void addNumpy(Library& library) {
    addNumpyConversions(library);
    addNumpyPad(library);
    addPercentiles(library);
    addNumpyConstants(library);
}

} // namespace rangelens
