// Works the real window, and saves the manual's pictures of its pages. scripts/screenshots runs it.
#include "tests/support/files.h"
#include "tests/ui/driver.h"

#include <QApplication>

using namespace rangelens;
using namespace rangelens::ui;

namespace {

const std::filesystem::path samples = testData("../../../resources/samples");
constexpr int roundTripPage = 2;
constexpr int datasetPage = 3;

void save(Driver& driver, const QString& name) {
    driver.settle();
    // Thumbnails arrive after the window has stopped being busy.
    QTest::qWait(2000);
    if (!driver.window.grab().save(name))
        qFatal("%s could not be written", qPrintable(name));
}

void saveRoundTrip() {
    Driver driver(
        {.files = {samples / "lake.jpg"}, .program = {"Compose([\n    ToTensor(),\n    Normalize([0.5], [0.5]),\n])"}});
    driver.showPage(roundTripPage);
    save(driver, "round-trip.png");
}

/// Tiles of the sample, among which one has 16 bits and one is grey.
void saveDataset() {
    const ScratchFolder scratch;
    const QDir folder(scratch.path() / "tiles");
    folder.mkpath(".");
    const QImage photo((samples / "lake.jpg").c_str());
    for (int i = 0; i < 24; ++i) {
        QImage tile = photo.copy(i % 6 * 120, i / 6 * 130, 360, 300);
        if (i == 3 || i == 8)
            tile.convertTo(i == 3 ? QImage::Format_Grayscale16 : QImage::Format_Grayscale8);
        tile.save(folder.filePath(QString("%1.png").arg(i, 3, 10, QChar('0'))));
    }
    Driver driver({.files = {folder.filesystemPath()},
                   .program = {"Compose([\n    RandomHorizontalFlip(),\n    ToTensor(),\n])"}});
    driver.showPage(datasetPage);
    driver.click("Run audit");
    // The scratch folder's name differs with every run.
    const QSignalBlocker unnoticed(driver.field("Images"));
    driver.field("Images")->setText("tiles");
    save(driver, "dataset.png");
}

void saveLesson() {
    Driver driver({.lesson = 3});
    save(driver, "lesson.png");
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("rangelens");
    QApplication::setApplicationName("rangelens");
    QApplication::setCursorFlashTime(0);
    restoreTheme();
    saveRoundTrip();
    saveDataset();
    saveLesson();
}
