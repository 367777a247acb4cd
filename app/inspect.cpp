#include "app/commands.h"
#include "core/io/npy_writer.h"
#include "core/report/json.h"
#include "core/report/tables.h"

#include <fmt/core.h>

namespace rangelens {
namespace {

void saveResult(const Trace& trace, const std::string& path) {
    const std::optional<int> result = trace.result();
    if (!result) {
        fmt::print(stderr, "rangelens: {} was not written, since the code gives no result\n", path);
        return;
    }
    writeNpy(path, trace.stages[*result].value.array);
}

} // namespace

int inspectCommand(const Options& options) {
    checkIsNoInput(options.save, options);
    const Inspection inspection(runProgram(programFrom(options), inputsFrom(options)));
    printReport(options.json ? toJson(inspection) : toTables(inspection));
    checkWasAnswered(inspection.trace, options);
    if (!options.save.empty())
        saveResult(inspection.trace, options.save);
    return inspection.trace.problem ? exitFaulty : exitFine;
}

} // namespace rangelens
