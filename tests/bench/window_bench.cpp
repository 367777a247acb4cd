// Prints the table of docs/performance.md. An argument such as "12 MP" or "uint16" picks the rows that have it.

#include "core/io/arrays/npy_header.h"
#include "tests/ui/driver.h"
#include "ui/model/sources.h"
#include "ui/model/workspace.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QLoggingCategory>
#include <QProcess>
#include <QTemporaryDir>

#include <fmt/core.h>

#include <sys/resource.h>

#include <cstdio>
#include <fstream>
#include <random>

using namespace rangelens;
using namespace rangelens::ui;

namespace {

struct Input {
    const char* sizeName;
    QSize size;
    DType dtype;

    QString name() const { return sizeName + QString::fromStdString(' ' + std::string(nameOf(dtype))); }

    std::string code() const {
        if (dtype == DType::UInt8)
            return builtInSamples().front().code.toStdString();
        const std::string scaling = dtype == DType::UInt16 ? "Lambda(lambda x: x.astype(np.float32) / 65535), " : "";
        return scaling + "ToTensor(), Normalize([0.485], [0.229])";
    }
};

/// One channel, with `scale` for each of the photo's levels and grain in between.
template <class Number>
void writeGrey(const QString& path, const QImage& photo, DType dtype, double scale) {
    std::minstd_rand grain(1);
    std::ofstream file(pathOf(path), std::ios::binary);
    file << formatNpyHeader(dtype, {photo.height(), photo.width()});
    std::vector<Number> row(photo.width());
    for (int y = 0; y < photo.height(); ++y) {
        const uchar* levels = photo.constScanLine(y);
        for (int x = 0; x < photo.width(); ++x)
            row[x] = static_cast<Number>((levels[x] + (static_cast<double>(grain()) / 0x1p31)) * scale);
        file.write(reinterpret_cast<const char*>(row.data()), std::ssize(row) * sizeof(Number));
    }
}

/// The sample photo at that size. As a JPEG it has grain, so that it is as costly to decode as a camera's.
QString makeFile(const QTemporaryDir& folder, const Input& input) {
    const QImage sample(":/samples/lake.jpg");
    const QString path = folder.filePath(input.dtype == DType::UInt8 ? "photo.jpg" : "grey.npy");
    if (input.dtype != DType::UInt8) {
        const QImage grey = sample.convertToFormat(QImage::Format_Grayscale8).scaled(input.size);
        input.dtype == DType::UInt16 ? writeGrey<std::uint16_t>(path, grey, input.dtype, 256)
                                     : writeGrey<float>(path, grey, input.dtype, 1.0 / 256);
        return path;
    }
    QImage image = sample.scaled(input.size).convertToFormat(QImage::Format_RGB32);
    std::minstd_rand grain(1);
    for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(image.bits()), image.sizeInBytes() / sizeof(QRgb)))
        pixel ^= (grain() % 8) * 0x010101;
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

/// Prints a cell: the median time, and the median CPU time. A slow action gets fewer runs. `prepare` is not timed.
void measure(int mostRuns, const std::function<void(int)>& act, const std::function<void(int)>& prepare = {}) {
    std::vector<double> times;
    std::vector<double> cpuTimes;
    const QDeadlineTimer enough(1200);
    for (int run = 0; run < mostRuns && !enough.hasExpired(); ++run) {
        if (prepare)
            prepare(run);
        const double cpuBefore = cpuMilliseconds();
        QElapsedTimer timer;
        timer.start();
        act(run);
        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
        cpuTimes.push_back(cpuMilliseconds() - cpuBefore);
    }
    const auto median = [](std::vector<double>& all) {
        std::ranges::sort(all);
        const double middle = all[all.size() / 2];
        return QByteArray::number(middle, 'f', middle < 10 ? 1 : 0);
    };
    fmt::print(" {} ({}) |", median(times).constData(), median(cpuTimes).constData());
    std::fflush(stdout);
}

void waitUntilRedrawn(const MainWindow& window) {
    while (window.isBusy())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    // Layouts first, and then the painting that they ask for.
    for (int round = 0; round < 3; ++round)
        QApplication::processEvents();
}

/// Changes the last digit of the first mean.
void edit(const Driver& app) {
    const std::string code = app.editor()->code();
    const auto place = static_cast<int>(code.find("0.48") + 4);
    app.editor()->apply({place, place + 1, std::to_string((code[place] - '0' + 1) % 10)});
    waitUntilRedrawn(app.window);
}

void turnTo(const Driver& app, int page) {
    app.find<QTabBar>()->setCurrentIndex(page);
    waitUntilRedrawn(app.window);
}

void measureInspecting(const Driver& app) {
    measure(21, [&](int /*run*/) { edit(app); });
    measure(21, [&](int run) {
        QTest::mouseClick(app.card(run % 3), Qt::LeftButton);
        waitUntilRedrawn(app.window);
    });
    PictureView* picture = app.picture();
    const QPoint middle = picture->rect().center();
    measure(40, [&](int run) {
        QWheelEvent wheel(middle, picture->mapToGlobal(middle), {}, {0, run < 20 ? 120 : -120}, {}, {}, {}, false);
        QApplication::sendEvent(picture, &wheel);
        waitUntilRedrawn(app.window);
    });
    picture->zoomTo(std::max(0.5, 2 * picture->zoom()));
    QTest::mousePress(picture, Qt::LeftButton, {}, middle);
    measure(25, [&](int run) {
        QTest::mouseMove(picture, middle + QPoint(9, 5) * (run + 1));
        waitUntilRedrawn(app.window);
    });
    QTest::mouseRelease(picture, Qt::LeftButton);
    picture->fit();
}

/// From the click on its tab until it shows the result of code that it has not seen. Dataset audits the one file.
void measurePages(const Driver& app, const QString& folder) {
    constexpr int datasetPage = 3;
    constexpr int learnPage = 4;
    for (int page = 0; page <= learnPage; ++page) {
        const auto visit = [&](int /*run*/) {
            turnTo(app, page);
            if (page != datasetPage)
                return;
            app.field("Images")->setText(folder);
            app.button("Run audit")->click();
            waitUntilRedrawn(app.window);
        };
        measure(5, visit, [&](int /*run*/) {
            turnTo(app, page == 0 ? learnPage : 0);
            if (page < datasetPage)
                edit(app);
        });
    }
}

void measureRow(const Input& input) {
    const QTemporaryDir folder;
    const QString path = makeFile(folder, input);
    fmt::print("| {} |", qPrintable(input.name()));
    measure(5, [&](int /*run*/) {
        if (QProcess::execute(QApplication::applicationFilePath(), {"--draw", path}) != 0)
            qFatal("The window did not show the picture");
    });
    const Driver app({.files = {pathOf(path)}, .program = {input.code()}});
    if (app.window.workspace().snapshot().problem)
        qFatal("The code did not run");
    measureInspecting(app);
    measurePages(app, folder.path());
    std::puts("");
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
    QLoggingCategory::setFilterRules("default.warning=false");
    const QApplication application(argc, argv);
    applyTheme(false);
    const QStringList arguments = QApplication::arguments();
    if (arguments.value(1) == "--draw")
        drawAndExit(arguments.back());

    std::puts("| Median ms (CPU ms) | Launch | Edit | Stage | Zoom | Pan | Inspect | Compare | Round trip | Dataset | "
              "Learn |\n"
              "| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |");
    for (const auto& [name, size] : {std::pair("32x32", QSize(32, 32)), std::pair("500x375", QSize(500, 375)),
                                     std::pair("12 MP", QSize(4000, 3000)), std::pair("100 MP", QSize(12500, 8000))})
        for (const DType dtype : {DType::UInt8, DType::UInt16, DType::Float32})
            if (const Input input{name, size, dtype}; input.name().contains(arguments.value(1)))
                measureRow(input);
}
