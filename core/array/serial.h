#pragma once

namespace rangelens {

/// From now on, `parallelFor` stays on the calling thread. For workers that already keep every core busy.
void workSeriallyOnThisThread();

} // namespace rangelens
