#pragma once

#include <QString>
#include <QTest>

/// Checks that the statement throws `Error` with `text` in its message.
#define VERIFY_THROWS_SAYING(Error, text, ...)                                                                         \
    do {                                                                                                               \
        const QString thrownMessage = rangelens::messageOf<Error>([&] { __VA_ARGS__; });                               \
        QVERIFY2(thrownMessage.contains(text), qPrintable(thrownMessage));                                             \
    } while (false)

namespace rangelens {

template <class Error, class Action>
QString messageOf(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
    return "nothing was thrown";
}

} // namespace rangelens
