#pragma once

// Debian's Qt is built without ThreadSanitizer, which therefore sees neither its locks nor how it hands work over.
#ifdef __SANITIZE_THREAD__

#include <QThreadPool>

#include <sanitizer/tsan_interface.h>

extern "C" const char* __tsan_default_suppressions() {
    // The last two, Qt Test's watchdog and glibc's time zone, have locks that it does not see either.
    return "called_from_lib:libQt6Core.so\ncalled_from_lib:libQt6Gui.so\ncalled_from_lib:libQt6Test.so\nrace:tzset_"
           "internal\n";
}

/// Takes the place of Qt's own.
void QThreadPool::start(std::function<void()> work, int priority) {
    struct Handover : QRunnable {
        void run() override {
            __tsan_acquire(this);
            work();
        }
        std::function<void()> work;
    };
    auto* handover = new Handover;
    handover->work = std::move(work);
    __tsan_release(handover);
    start(handover, priority);
}

#endif
