#include "app/commands.h"
#include "core/io/arrays/npy_writer.h"
#include "core/io/files.h"
#include "core/report/json.h"
#include "core/report/tables.h"
#include "core/report/terminal.h"

#include <fmt/core.h>

namespace rangelens {
namespace {

void saveResult(const Trace& trace, const std::string& path) {
    const std::optional<int> result = trace.result();
    if (!result) {
        fmt::print(stderr, "rangelens: {} was not written, since the code gives no result\n", withoutControls(path));
        return;
    }
    writeNpy(path, trace.stages[*result].value.array);
}

} // namespace

int inspectCommand(const Options& options) {
    checkIsNoInput(options.save, options);
    checkMayReplace(options.save, "NPY");
    const Review review(programFrom(options), inputsFrom(options), {options.classes, options.ignoreIndex});
    printReport(options.json ? toJson(review) : toTables(review));
    checkWasAnswered(review.trace);
    if (!options.save.empty())
        saveResult(review.trace, options.save);
    return review.trace.problem || reaches(review.findings, failingSeverity(options)) ? exitFaulty : exitFine;
}

} // namespace rangelens
