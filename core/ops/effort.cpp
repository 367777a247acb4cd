#include "core/ops/effort.h"

#include <utility>

namespace rangelens {
namespace {

thread_local EffortMeter* currentMeter = nullptr;

} // namespace

EffortMeter::EffortMeter(std::function<void(Index steps)> charge)
    : charge_(std::move(charge)), outer_(std::exchange(currentMeter, this)) {}

EffortMeter::~EffortMeter() {
    currentMeter = outer_;
}

void EffortMeter::note(Index effort) {
    EffortMeter* const meter = currentMeter;
    if (meter == nullptr)
        return;
    meter->uncharged_ += effort;
    if (meter->uncharged_ >= effortPerStep)
        meter->charge_(std::exchange(meter->uncharged_, 0) / effortPerStep);
}

} // namespace rangelens
