#include "tests/support/files.h"
#include "tests/ui/driver.h"
#include "ui/learn/lesson_panel.h"
#include "ui/model/workspace.h"

using namespace rangelens;
using namespace rangelens::ui;

namespace {

void answer(const Driver& driver, int choice) {
    QList<QToolButton*> choices = driver.find<LessonPanel>()->findChildren<QToolButton*>();
    choices.removeIf(
        [](const QToolButton* button) { return !button->isVisible() || button->property("look") != "choice"; });
    QTest::mouseClick(choices.at(choice), Qt::LeftButton);
    driver.settle();
}

QString lineOf(const Driver& driver, const char* name) {
    return driver.find<ToneLine>(name)->text();
}

} // namespace

class LearnTest : public QObject {
    Q_OBJECT

private slots:
    void everyLessonCanBeWorkedThrough() {
        const Driver driver({.lesson = 1});
        for (const int right : {1, 2, 2, 2, 2, 1, 1, 2, 2}) {
            QCOMPARE(driver.titles().size(), 1);
            answer(driver, right);
            QVERIFY(lineOf(driver, "predictionVerdict").startsWith("Right"));
            QVERIFY(driver.titles().size() > 1);
            driver.click("Now try it");
            QVERIFY(lineOf(driver, "taskStatus").startsWith("Edit"));
            driver.click("Solution");
            driver.settle();
            QCOMPARE(lineOf(driver, "taskStatus"), "Solved.");
            if (!driver.editor()->toPlainText().contains("cv2"))
                driver.click("Next lesson");
            driver.settle();
        }
    }

    void aTaskIsCheckedByRunningIt() {
        const Driver driver({.lesson = 1});
        answer(driver, 0);
        QVERIFY(lineOf(driver, "predictionVerdict").startsWith("Not quite"));
        driver.click("Now try it");
        for (const auto& [code, status] : {std::pair{"PILToTensor()", "Not yet: it runs"},
                                           {"Nothing()", "Not yet: the code"},
                                           {"decode_image(path) / 255", "Solved"}}) {
            driver.pasteOverAll(code);
            driver.settle();
            QVERIFY2(lineOf(driver, "taskStatus").startsWith(status), code);
        }
    }

    void leavingBringsBackTheUsersWork() {
        const Driver driver({.files = {testFile("mode_l.png")}, .program = {"PILToTensor()  # mine"}});
        driver.showPage(driver.find<QTabBar>()->count() - 1);
        driver.click("Start lesson 3");
        driver.settle();
        answer(driver, 0);
        driver.click("Leave");
        QCOMPARE(driver.editor()->code(), "PILToTensor()  # mine");
        QCOMPARE(driver.window.workspace().inputs().file->path(), testFile("mode_l.png"));
    }

    void aTeachersLessonOpensOrSaysWhyNot() {
        const ScratchFolder folder;
        const Driver driver;
        driver.showPage(driver.find<QTabBar>()->count() - 1);
        driver.openWith("Open a lesson", folder.write("broken.toml", "format = 1"));
        QVERIFY(driver.find<Notice>("fileNotice")->message().contains("`title`"));

        QFile builtIn(":/lessons/1-to-tensor.toml");
        QVERIFY(builtIn.open(QIODevice::ReadOnly));
        std::filesystem::copy(testFile("paste_photo.png"), folder.path() / "größe.png");
        driver.openWith("Open a lesson",
                        folder.write("own.toml", builtIn.readAll().replace("lake.jpg", "größe.png").toStdString()));
        driver.settle();
        QCOMPARE(driver.window.workspace().inputs().file->path(), folder.path() / "größe.png");
    }
};

QTEST_MAIN(LearnTest)
#include "learn_test.moc"
