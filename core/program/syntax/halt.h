#pragma once

#include "core/program/trace.h"

#include <exception>

namespace rangelens {

/// Ends the whole run, unlike a problem in one statement, which matters only if the result depends on it.
struct Halt : std::exception {
    Halt(Problem::Cause cause, Span span, std::string message)
        : problem{.cause = cause, .message = std::move(message), .span = span} {}

    const char* what() const noexcept override { return problem.message.c_str(); }

    Problem problem;
};

} // namespace rangelens
