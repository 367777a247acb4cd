#include "core/findings/review.h"

#include "core/findings/investigation.h"
#include "core/recording/playback.h"

namespace rangelens {

Review::Review(const Program& program, const Inputs& inputs, const Expectations& expected)
    : Inspection(traceOf(program, inputs)),
      expectations(expected),
      role(inputs.role),
      labels(labelTablesOf(trace, hasLossyMask(inputs))) {
    const Investigation investigation(trace, inputs, expectations, {statistics, labels});
    findings = investigation.findings();
    addFixes(findings, investigation, program);
}

} // namespace rangelens
