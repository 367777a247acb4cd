#include "core/array/parallel.h"

#include "core/array/limits.h"
#include "core/array/serial.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace rangelens {
namespace {

thread_local bool worksSerially = false;

} // namespace

void workSeriallyOnThisThread() {
    worksSerially = true;
}

void parallelFor(Index count, Index grain, const std::function<void(Index begin, Index end)>& body) {
    grain = std::max<Index>(grain, 1);
    if (count < 2 * grain || worksSerially) {
        if (count > 0)
            body(0, count);
        return;
    }
    const bool hasOverdraft = Overdraft::isGranted();
    // Isolated, so that a thread that waits here while holding a lock does not pick up work that needs the same lock.
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(tbb::blocked_range<Index>(0, count, static_cast<std::size_t>(2 * grain - 1)),
                          [&](const tbb::blocked_range<Index>& piece) {
                              const Overdraft shared(hasOverdraft);
                              body(piece.begin(), piece.end());
                          });
    });
}

} // namespace rangelens
