// Prints the table of docs/performance.md.

#include "tests/ui/driver.h"
#include "ui/model/sources.h"
#include "ui/model/workspace.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>

#include <sys/resource.h>

#include <cstdio>
#include <random>

using namespace rangelens;

namespace {

/// The sample photo, enlarged, with grain so that it is as costly to decode as a camera's.
QString makeJpeg(const QTemporaryDir& folder, QSize size) {
    QImage image = QImage(":/samples/lake.jpg").scaled(size).convertToFormat(QImage::Format_RGB32);
    std::minstd_rand grain(1);
    for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(image.bits()), image.sizeInBytes() / sizeof(QRgb)))
        pixel ^= (grain() % 8) * 0x010101;
    const QString path = folder.filePath(QString::number(size.width()) + ".jpg");
    image.save(path, "JPEG", 90);
    return path;
}

/// Of this process and those that it waited for.
double cpuMilliseconds() {
    double total = 0;
    for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage{};
        getrusage(who, &usage);
        for (const timeval& time : {usage.ru_utime, usage.ru_stime})
            total += (time.tv_sec * 1e3) + (time.tv_usec / 1e3);
    }
    return total;
}

void measure(const char* what, int megapixels, const char* goal, int runs, const std::function<void(int)>& act) {
    std::vector<double> times;
    const double cpuBefore = cpuMilliseconds();
    for (int run = 0; run < runs; ++run) {
        QElapsedTimer timer;
        timer.start();
        act(run);
        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    std::sort(times.begin(), times.end());
    std::printf("| %s | %d MP | %s | %.1f | %.1f | %.1f |\n", what, megapixels, goal, times[runs / 2], times.back(),
                (cpuMilliseconds() - cpuBefore) / runs);
    std::fflush(stdout);
}

void waitUntilRedrawn(const MainWindow& window) {
    while (window.isBusy())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    // Layouts first, and then the painting that they ask for.
    for (int round = 0; round < 3; ++round)
        QApplication::processEvents();
}

void measureEditing(const Driver& app, int megapixels) {
    const auto place = static_cast<int>(app.editor()->code().find("0.485") + 4);
    measure("Pointwise edit", megapixels, "16", 30, [&](int run) {
        app.editor()->apply({place, place + 1, std::to_string(run % 10)});
        waitUntilRedrawn(app.window);
    });
    measure("Change of stage", megapixels, "16", 30, [&](int run) {
        QTest::mouseClick(app.card(run % 3), Qt::LeftButton);
        waitUntilRedrawn(app.window);
    });
}

void measureMoving(const Driver& app, int megapixels) {
    PictureView* picture = app.picture();
    const QPoint middle = picture->rect().center();
    measure("Frame of zooming", megapixels, "16.7", 60, [&](int run) {
        QWheelEvent wheel(middle, picture->mapToGlobal(middle), {}, {0, run < 30 ? 120 : -120}, {}, {}, {}, false);
        QApplication::sendEvent(picture, &wheel);
        waitUntilRedrawn(app.window);
    });
    picture->zoomTo(0.5);
    QTest::mousePress(picture, Qt::LeftButton, {}, middle);
    measure("Frame of panning", megapixels, "16.7", 60, [&](int run) {
        QTest::mouseMove(picture, middle + QPoint(9, 5) * (run + 1));
        waitUntilRedrawn(app.window);
    });
    QTest::mouseRelease(picture, Qt::LeftButton);
}

/// Ends at once, so that the time is that to the drawn picture.
[[noreturn]] void drawAndExit(const QString& path) {
    MainWindow window({.files = {pathOf(path)}});
    window.show();
    if (QTest::qWaitForWindowExposed(&window))
        waitUntilRedrawn(window);
    std::_Exit(window.workspace().snapshot().stages.empty() ? 1 : 0);
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    applyTheme(false);
    if (argc == 2)
        drawAndExit(QApplication::arguments().back());

    const QTemporaryDir folder;
    std::puts(
        "| What | Picture | Goal, ms | Median, ms | Worst, ms | Mean CPU, ms |\n| --- | --- | --- | --- | --- | --- |");
    for (const QSize size : {QSize(4000, 3000), QSize(12500, 8000)}) {
        const QString path = makeJpeg(folder, size);
        const int megapixels = size.width() * size.height() / 1'000'000;
        measure("Launch until drawn", megapixels, megapixels == 12 ? "300" : "none", 5, [&](int /*run*/) {
            if (QProcess::execute(QApplication::applicationFilePath(), {path}) != 0)
                qFatal("The window did not show the picture");
        });
        const Driver app({.files = {pathOf(path)}, .program = {builtInSamples().front().code.toStdString()}});
        measureEditing(app, megapixels);
        measureMoving(app, megapixels);
    }
}
