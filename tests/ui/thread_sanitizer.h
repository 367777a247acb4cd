#pragma once

// Debian's Qt is built without ThreadSanitizer, which therefore sees neither its locks nor how it hands work over.
#ifdef __SANITIZE_THREAD__

#include <QThreadPool>

#include <sanitizer/tsan_interface.h>

/// Each of these is guarded inside a library.
extern "C" const char* __tsan_default_suppressions() {
    return "called_from_lib:libQt6Core.so\ncalled_from_lib:libQt6Gui.so\ncalled_from_lib:libQt6Test.so\n"
           "race:~QPromise\nrace:tzset_internal\nrace_top:^recvmsg$\n";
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
