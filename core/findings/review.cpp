#include "core/findings/review.h"

#include "core/recording/playback.h"

namespace rangelens {

Review::Review(const Program& program, const Inputs& inputs, const Expectations& expected)
    : Review(engineFor(program, inputs), program, inputs, expected) {}

Review::Review(const Engine& engine, const Program& program, const Inputs& inputs, const Expectations& expected,
               const Haste& haste)
    : Inspection(engine.run(program, inputs, haste.stop), haste.known, haste.stop),
      expectations(expected),
      role(inputs.role) {
    if (haste.stop.stop_requested())
        return;
    labels = labelTablesOf(trace, hasLossyMask(inputs));
    const Checkup checkup{engine, program, inputs, expectations, haste.stop};
    static_cast<Diagnosis&>(*this) = checkup.diagnose(trace, {statistics, labels});
    if (haste.runsOnlyOnce)
        return;
    checkup.addFurtherRuns(*this, trace);
    checkup.addFixes(findings, trace, {statistics, labels});
}

} // namespace rangelens
