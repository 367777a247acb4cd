#pragma once

#include "core/findings/finding.h"
#include "ui/widgets/theme.h"

namespace rangelens::ui {

inline Tone toneOf(Severity severity) {
    if (severity == Severity::Info)
        return Tone::Neutral;
    return severity == Severity::Error ? Tone::Error : Tone::Warning;
}

} // namespace rangelens::ui
