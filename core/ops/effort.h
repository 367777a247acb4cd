#pragma once

#include "core/array/layout.h"

#include <functional>

namespace rangelens {

/// Looking at so many items takes about as long as one step of a program.
constexpr Index effortPerStep = 16;

/// A single step can go through a million items. While a meter lives, such work on its thread is charged as steps.
class EffortMeter {
public:
    /// `charge` throws to stop the work.
    explicit EffortMeter(std::function<void(Index steps)> charge);
    ~EffortMeter();
    EffortMeter(const EffortMeter&) = delete;
    EffortMeter& operator=(const EffortMeter&) = delete;

    /// Does nothing where there is no meter.
    static void note(Index effort);

private:
    std::function<void(Index steps)> charge_;
    EffortMeter* outer_;
    Index uncharged_ = 0;
};

} // namespace rangelens
