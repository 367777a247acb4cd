#pragma once

#include "core/array/meaning.h"

namespace rangelens {

/// An empty array may have no channel.
inline double firstGainOf(const Meaning& meaning) {
    return meaning.channels.empty() ? 1 : meaning.channels.front().gain;
}

} // namespace rangelens
