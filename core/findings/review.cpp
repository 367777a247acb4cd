#include "core/findings/review.h"

#include "core/findings/investigation.h"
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
    const Investigation investigation(trace, inputs, expectations, {statistics, labels});
    findings = investigation.findings();
    if (!haste.leavesOutFixes)
        addFixes(findings, investigation, engine, program, haste.stop);
}

} // namespace rangelens
