#include "tests/support/files.h"
#include "tests/ui/driver.h"
#include "ui/model/workspace.h"

#include <QListView>

using namespace rangelens;
using namespace rangelens::ui;

namespace {

constexpr int datasetPage = 3;

void linkCopies(const ScratchFolder& folder, int count) {
    for (int i = 0; i < count; ++i)
        std::filesystem::create_symlink(testFile("paste_photo.png"), folder.path() / (std::to_string(i) + ".png"));
}

QString summaryIn(const Driver& driver) {
    return driver.find<ToneLine>("auditSummary")->text();
}

} // namespace

class DatasetTest : public QObject {
    Q_OBJECT

private slots:
    void aFindingLeadsToItsFileAndStage() {
        const ScratchFolder folder;
        linkCopies(folder, 12);
        std::filesystem::copy(testFile("mode_i16.png"), folder.path() / "deep.png");
        const Driver driver({.files = {folder.path()}, .program = {"ToTensor(), RandomHorizontalFlip()"}});
        driver.showPage(datasetPage);
        driver.click("Run audit");
        QCOMPARE(summaryIn(driver), "13 images: 1 error, 1 warning.");
        driver.click("Copy as Normalize");
        QVERIFY(QGuiApplication::clipboard()->text().startsWith("Normalize(mean=[0."));

        auto* grid = driver.field<QListView>("Files");
        QTest::keyClicks(driver.field("Filter by name"), "1");
        QCOMPARE(grid->model()->rowCount(), 3);
        driver.field("Filter by name")->clear();
        driver.pick("Show", "values-wrapped");
        QCOMPARE(grid->model()->rowCount(), 1);
        QTest::mouseClick(grid->viewport(), Qt::LeftButton, {}, grid->visualRect(grid->model()->index(0, 0)).center());
        driver.settle();
        QCOMPARE(driver.window.workspace().inputs().file->path().filename(), "deep.png");
        QCOMPARE(driver.find<StageStrip>()->selected(), 1);

        driver.retype("ToTensor()");
        QVERIFY(summaryIn(driver).contains("The code has changed"));
    }

    void resultsArriveWhileItRunsAndStayAfterCancel() {
        const ScratchFolder folder;
        linkCopies(folder, 3000);
        const Driver driver({.files = {folder.path()}, .program = {"Resize(2000), CenterCrop(8)"}});
        driver.showPage(datasetPage);
        QTest::mouseClick(driver.button("Run audit"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(summaryIn(driver).contains("left"), 60000);
        driver.click("Cancel");
        QVERIFY(summaryIn(driver).contains("Cancelled"));
        QVERIFY(driver.field<QListView>("Files")->model()->rowCount() > 0);
    }

    void theSummarySaysWhatHasChangedSince() {
        const ScratchFolder folder;
        linkCopies(folder, 12);
        for (const char* odd : {"mode_l.png", "mode_rgba.png"})
            std::filesystem::copy(testFile(odd), folder.path());
        const Driver driver({.program = {"ToTensor()"}});
        driver.showPage(datasetPage);
        driver.openWith("Audit a folder", folder.path());
        QCOMPARE(driver.find<QLabel>("auditMessage")->accessibleName(), "`odd-one-out` in 2 files");

        driver.field("Seed")->setText("5");
        QVERIFY(summaryIn(driver).contains("The settings have changed"));
        auto* grid = driver.field<QListView>("Files");
        QTest::mouseClick(grid->viewport(), Qt::LeftButton, {}, grid->visualRect(grid->model()->index(0, 0)).center());
        QCOMPARE(driver.field("Seed")->text(), "0");
        QVERIFY(!summaryIn(driver).contains("changed"));

        std::filesystem::remove(folder.path() / "mode_l.png");
        driver.showPage(datasetPage);
        QVERIFY(summaryIn(driver).contains("The files have changed"));
    }

    void anEmptyFolderSaysWhatWasLookedFor() {
        const ScratchFolder folder;
        const Driver driver;
        driver.showPage(datasetPage);
        driver.field("Images")->setText(folder.path().c_str());
        driver.click("Run audit");
        QVERIFY(driver.find<Notice>("auditNotice")->message().contains("holds no images"));
    }
};

QTEST_MAIN(DatasetTest)
#include "dataset_test.moc"
