#pragma once

#include <type_traits>
#include <utility>

namespace rangelens {

/// Gives a variable another value for as long as it lives, also when an exception passes.
template <class T>
class Scoped {
public:
    Scoped(T& variable, std::type_identity_t<T> value) : variable_(&variable), outer_(std::exchange(variable, value)) {}
    ~Scoped() { *variable_ = outer_; }
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;

private:
    T* variable_;
    T outer_;
};

} // namespace rangelens
