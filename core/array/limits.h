#pragma once

#include "core/array/dtype.h"
#include "core/array/layout.h"

namespace rangelens {

constexpr Index maxArrayValues = Index{1} << 31;
constexpr int maxArrayAxes = 32;

/// The bytes that all arrays together may take. It starts as half of the machine's memory.
Index memoryLimit();
void setMemoryLimit(Index bytes);

/// How often the limit has refused memory, on any thread.
Index memoryRefusals();

/// Throws LimitExceeded if no array may have this shape.
void checkShape(const Shape& shape);
/// Throws LimitExceeded if such an array could not be allocated now.
void checkAllocation(DType dtype, const Shape& shape);

/// Counts `bytes` against the memory limit for as long as it lives.
class MemoryClaim {
public:
    explicit MemoryClaim(Index bytes);
    ~MemoryClaim();
    MemoryClaim(const MemoryClaim&) = delete;
    MemoryClaim& operator=(const MemoryClaim&) = delete;

private:
    Index bytes_;
};

/// While one lives, the memory limit refuses nothing to its thread, or to those that help it in `parallelFor`.
class Overdraft {
public:
    explicit Overdraft(bool grants = true);
    ~Overdraft();
    Overdraft(const Overdraft&) = delete;
    Overdraft& operator=(const Overdraft&) = delete;

    static bool isGranted();

private:
    bool grants_;
};

} // namespace rangelens
