#include "core/ops/python/python.h"

#include <algorithm>

namespace rangelens {

Operation plainFunction(const std::string& name, std::vector<Parameter> parameters, std::string summary,
                        std::function<Object(Call&)> run, Handling handling) {
    const bool isMethod = name.starts_with("builtins.") && std::ranges::count(name, '.') == 2;
    return {.title = name.substr(name.rfind('.') + 1),
            .spellings = {{name, isMethod ? Form::Method : Form::Function}},
            .parameters = std::move(parameters),
            .summary = std::move(summary),
            .run = std::move(run),
            .handling = handling};
}

void addPython(Library& library) {
    addOperators(library);
    addBuiltins(library);
    addCollections(library);
    addMath(library);
    addRandom(library);
    // The evaluator makes these itself.
    for (const char* name : {"functools.partial", "types.SimpleNamespace", "argparse.Namespace"})
        library.declare(name);
}

} // namespace rangelens
