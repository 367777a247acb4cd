#pragma once

#include "core/analysis/labels/labels.h"
#include "core/analysis/statistics.h"

#include <span>

namespace rangelens {

/// What is known of each stage of a trace, and need not be measured again. Either may be empty.
struct Measurements {
    std::span<const Statistics> statistics = {};
    std::span<const std::shared_ptr<const LabelTable>> labels = {};
};

} // namespace rangelens
