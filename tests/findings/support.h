#pragma once

#include "core/findings/review.h"
#include "tests/support/files.h"

#include <QStringList>
#include <QTest>

namespace rangelens {

/// A file from tests/reference/data, what it is, and what is expected of it.
struct Subject {
    const char* file = "";
    Role role = Role::Image;
    const char* mask = nullptr;
    Expectations expectations = {};

    Review review(const std::string& code, std::uint64_t seed = 0, int draws = 16) const {
        const Inputs inputs{std::make_shared<InputFile>(testData(file)),
                            mask != nullptr ? std::make_shared<InputFile>(testData(mask)) : nullptr, role};
        return {{.code = code, .seed = seed, .draws = draws}, inputs, expectations};
    }
};

/// The ids of the warnings and errors, or with `infos`, of the rest. A problem other than an exception counts as one.
inline QString idsOf(const Review& review, bool infos = false) {
    QStringList ids;
    for (const Finding& finding : review.findings)
        if (finding.isAlarm() != infos)
            ids << QString::fromStdString(finding.id);
    if (review.trace.problem && (review.trace.problem->cause != Problem::Cause::Raises || review.findings.empty()))
        ids << QString::fromStdString(review.trace.problem->describe());
    return ids.join(' ');
}

inline const Value& resultOf(const Review& review) {
    return review.trace.stages[review.trace.result().value()].value;
}

} // namespace rangelens
