#include "app/commands.h"
#include "core/array/limits.h"
#include "core/report/findings_page.h"
#include "core/report/operations_page.h"
#include "core/report/terminal.h"

#include <cstdio>
#include <exception>
#include <new>

namespace {

int runCommand(int argc, char** argv) {
    using namespace rangelens;
    const std::optional<Options> options = parseCommandLine(argc, argv);
    if (!options)
        return exitFine;
    if (options->maxMemory > 0)
        setMemoryLimit(options->maxMemory);
    switch (options->command) {
    case Command::Inspect: return inspectCommand(*options);
    case Command::RoundTrip: return roundTripCommand(*options);
    case Command::Audit: return auditCommand(*options);
    case Command::Operations: printReport(operationsPage()); return exitFine;
    case Command::Findings: printReport(findingsPage()); return exitFine;
    case Command::Window: break;
    }
    return windowCommand(*options, argc, argv);
}

int refuse(const char* reason) {
    static_cast<void>(std::fprintf(stderr, "rangelens: %s\n", rangelens::withoutControls(reason).c_str()));
    return rangelens::exitRefused;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return runCommand(argc, argv);
    } catch (const std::bad_alloc&) {
        return refuse("the machine ran out of memory; try a smaller image");
    } catch (const std::exception& error) {
        return refuse(error.what());
    }
}
