#pragma once

#include "core/analysis/display/badges.h"

#include <QString>

/// Figures as the commands write them, whatever the locale.
namespace rangelens::ui {

inline QString numberText(double number, int digits = 3) {
    return QString::fromStdString(formatNumber(number, digits));
}

inline QString rangeText(Interval range) {
    return QString::fromStdString(formatRange(range));
}

inline QString countText(Index count) {
    return QString::fromStdString(formatCount(count));
}

} // namespace rangelens::ui
