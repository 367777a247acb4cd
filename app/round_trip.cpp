#include "app/commands.h"
#include "core/report/json.h"
#include "core/report/tables.h"

namespace rangelens {

int roundTripCommand(const Options& options) {
    const RoundTrip trip = checkRoundTrip(programFrom(options), inputsFrom(options));
    printReport(options.json ? toJson(trip) : toTables(trip));
    checkWasAnswered(trip.trace);
    return trip.verdict == Verdict::Lossless ? exitFine : exitFaulty;
}

} // namespace rangelens
