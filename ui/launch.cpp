#include "ui/launch.h"

#include <QApplication>
#include <QMainWindow>

namespace rangelens {

int runWindow(const WindowOptions& /*options*/, int argc, char** argv) {
    const QApplication application(argc, argv);
    QMainWindow window;
    window.show();
    return QApplication::exec();
}

} // namespace rangelens
