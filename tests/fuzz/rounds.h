#pragma once

#include "core/array/limits.h"
#include "tests/fuzz/targets.h"

#include <QScopeGuard>
#include <QTest>

namespace rangelens {

/// 1 and 2, unless RANGELENS_ROUNDS asks for more.
inline unsigned lastSeed() {
    return std::max(2, qEnvironmentVariableIntValue("RANGELENS_ROUNDS"));
}

/// As the fuzzer runs it. An exception fails the test, and the input is shown.
inline QString exercised(const FuzzTarget& target, const std::string& input) {
    const auto restore = qScopeGuard([limit = memoryLimit()] { setMemoryLimit(limit); });
    setMemoryLimit(fuzzMemoryLimit);
    try {
        return QString::fromStdString(target.exercise(input));
    } catch (const std::exception& error) {
        QTest::qFail((error.what() + (" from:\n" + input)).c_str(), __FILE__, __LINE__);
        return {};
    }
}

} // namespace rangelens
