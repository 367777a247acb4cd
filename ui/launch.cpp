#include "ui/launch.h"

#include "core/array/error.h"
#include "core/report/terminal.h"
#include "ui/main_window.h"
#include "ui/model/sources.h"
#include "ui/model/workspace.h"
#include "ui/shell/open_files.h"
#include "ui/shell/receiver.h"
#include "ui/shell/stage_png.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QStandardPaths>

#include <clocale>
#include <cstdio>

namespace rangelens::ui {
namespace {

constexpr int couldNotBeDone = 2;

int complain(const QString& message) {
    fmt::print(stderr, "rangelens: {}\n", withoutControls(message.toStdString()));
    return couldNotBeDone;
}

/// Qt aborts if it cannot reach a display, after several lines about plug-ins.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& /*message*/) {
    if (type == QtFatalMsg)
        std::_Exit(complain("there is no display to open the window on. Check DISPLAY, or use `--screenshot OUT.png`, "
                            "`rangelens inspect FILE` or `rangelens roundtrip FILE`, which need none."));
}

void waitUntilDrawn(const MainWindow& window) {
    while (window.isBusy())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    // Each level of nested layouts, and then the scrolling and the plots, reacts one round of events later.
    for (int round = 0; round < 10; ++round)
        QApplication::processEvents();
}

int saveScreenshot(MainWindow& window, const std::filesystem::path& path) {
    int status = 0;
    const QObject listener;
    QObject::connect(&window.workspace(), &Workspace::failed, &listener,
                     [&](const QString& message) { status = complain(message); });
    waitUntilDrawn(window);
    // A folder stands for an image that the command line does not name.
    if (window.findChild<OpenFiles*>()->isInput(path))
        throw FileError("{}: writing it would overwrite an input; choose another name", path.string());
    writePng(path, window.grab().toImage());
    return status;
}

} // namespace

int runWindow(const WindowOptions& options, int argc, char** argv) {
    if (!options.screenshot.empty()) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // That platform warns of window-manager features that a screenshot does not need.
        QLoggingCategory::setFilterRules("default.warning=false");
    }
    // The arguments are already parsed, and Qt must not take any of them for its own.
    int programNameOnly = std::min(argc, 1);
    const QtMessageHandler usualHandler = qInstallMessageHandler(explainMissingDisplay);
    const QApplication application(programNameOnly, argv);
    qInstallMessageHandler(usualHandler);
    // Qt has adopted the user's locale, with which the decoders' C code would expect decimal commas.
    static_cast<void>(std::setlocale(LC_NUMERIC, "C"));
    // In Turkish, the capital of i is not I.
    static_cast<void>(std::setlocale(LC_CTYPE, "C.UTF-8"));
    QApplication::setOrganizationName("rangelens");
    QApplication::setApplicationName("rangelens");
    QApplication::setApplicationDisplayName("RangeLens");
    QApplication::setApplicationVersion(RANGELENS_VERSION);
    restoreTheme();

    WindowOptions withSession = options;
    if (options.screenshot.empty()) {
        withSession.session =
            pathOf(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/rangelens/session.ini");
        withSession.socketPath = helperSocketPath();
    }
    MainWindow window(withSession);
    window.show();
    return options.screenshot.empty() ? QApplication::exec() : saveScreenshot(window, options.screenshot);
}

} // namespace rangelens::ui
