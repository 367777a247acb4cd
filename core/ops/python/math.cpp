#include "core/ops/python/python.h"

#include <cmath>
#include <limits>
#include <numbers>

namespace rangelens {

void addMath(Library& library) {
    using Function = double (*)(double);
    const auto add = [&](const std::string& name, Function function, bool givesInteger) {
        library.add(plainFunction("math." + name, {{"x"}}, "Works on one number.", [=](Call& call) -> Object {
            const double number = call.first().toNumber();
            const double result = function(number);
            if (givesInteger)
                return wholeNumber(result);
            if (std::isfinite(number) && !std::isfinite(result))
                throw PythonError(result > 0 ? "OverflowError" : "ValueError", "math.{}({}) has no finite value", name,
                                  number);
            return result;
        }));
    };
    add("floor", std::floor, true);
    add("ceil", std::ceil, true);
    add("trunc", std::trunc, true);
    add("sqrt", std::sqrt, false);
    add("exp", std::exp, false);
    add("log", std::log, false);
    add("log2", std::log2, false);
    add("sin", std::sin, false);
    add("cos", std::cos, false);
    add("radians", [](double degrees) { return degrees * (std::numbers::pi / 180); }, false);
    library.define("math.pi", std::numbers::pi);
    library.define("math.inf", std::numeric_limits<double>::infinity());
}

} // namespace rangelens
