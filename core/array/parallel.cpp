#include "core/array/parallel.h"

#include "core/array/limits.h"
#include "core/array/serial.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <future>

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
    const auto runPiece = [&](Index begin, Index end) {
        const Overdraft shared(hasOverdraft);
        body(begin, end);
    };
#ifdef __SANITIZE_THREAD__
    // ThreadSanitizer cannot see how TBB hands work over, and would take every piece for a race.
    std::future<void> firstHalf = std::async(std::launch::async, runPiece, 0, count / 2);
    runPiece(count / 2, count);
    firstHalf.get();
#else
    // Isolated, so that a thread that waits here while holding a lock does not pick up work that needs the same lock.
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(tbb::blocked_range<Index>(0, count, static_cast<std::size_t>(2 * grain - 1)),
                          [&](const tbb::blocked_range<Index>& piece) { runPiece(piece.begin(), piece.end()); });
    });
#endif
}

} // namespace rangelens
