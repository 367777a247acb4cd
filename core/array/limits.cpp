#include "core/array/limits.h"

#include "core/array/error.h"

#include <unistd.h>

#include <atomic>

namespace rangelens {
namespace {

std::atomic<Index> allowedBytes = Index{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE) / 2;
std::atomic<Index> claimedBytes = 0;
std::atomic<Index> refusals = 0;
thread_local int overdrafts = 0;

LimitExceeded outOfMemory(Index total) {
    constexpr Index mebibyte = 1 << 20;
    ++refusals;
    return LimitExceeded("this needs {} MiB of memory in all, and the limit is {} MiB; use a smaller image, or raise "
                         "--max-memory",
                         (total + mebibyte - 1) / mebibyte, allowedBytes / mebibyte);
}

} // namespace

Index memoryLimit() {
    return allowedBytes;
}

void setMemoryLimit(Index bytes) {
    allowedBytes = bytes;
}

Index memoryRefusals() {
    return refusals;
}

void checkShape(const Shape& shape) {
    if (std::ssize(shape) > maxArrayAxes)
        throw LimitExceeded("an array of {} axes is over the limit of {}", shape.size(), maxArrayAxes);
    Shape nonEmpty = shape;
    std::erase(nonEmpty, 0);
    if (elementCount(nonEmpty) > maxArrayValues)
        throw LimitExceeded("an array of shape {} is over the limit of 2^31 values; use a smaller size", toText(shape));
}

void checkAllocation(DType dtype, const Shape& shape) {
    checkShape(shape);
    const Index total = claimedBytes + elementCount(shape) * byteSize(dtype);
    if (total > allowedBytes && !Overdraft::isGranted())
        throw outOfMemory(total);
}

MemoryClaim::MemoryClaim(Index bytes) : bytes_(bytes) {
    const Index total = claimedBytes += bytes;
    if (total > allowedBytes && !Overdraft::isGranted()) {
        claimedBytes -= bytes;
        throw outOfMemory(total);
    }
}

MemoryClaim::~MemoryClaim() {
    claimedBytes -= bytes_;
}

Overdraft::Overdraft(bool grants) : grants_(grants) {
    overdrafts += grants_ ? 1 : 0;
}

Overdraft::~Overdraft() {
    overdrafts -= grants_ ? 1 : 0;
}

bool Overdraft::isGranted() {
    return overdrafts > 0;
}

} // namespace rangelens
