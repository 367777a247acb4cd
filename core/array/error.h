#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace rangelens {

/// What the real libraries would raise: part of the answer, not a failure of RangeLens.
class PythonError : public std::runtime_error {
public:
    template <class... Args>
    PythonError(std::string type, fmt::format_string<Args...> text, Args&&... args)
        : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)), type_(std::move(type)) {}

    const std::string& type() const { return type_; }

private:
    std::string type_;
};

/// RangeLens cannot give an answer. The message names the cause and, where there is one, the way out.
class Refusal : public std::runtime_error {
public:
    template <class... Args>
    explicit Refusal(fmt::format_string<Args...> text, Args&&... args)
        : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)) {}
};

/// Code whose result RangeLens cannot reproduce exactly.
struct Unsupported : Refusal {
    using Refusal::Refusal;
};

/// A file that is missing, damaged or of an unknown format, or that cannot be written.
struct FileError : Refusal {
    using Refusal::Refusal;
};

struct LimitExceeded : Refusal {
    using Refusal::Refusal;
};

} // namespace rangelens
