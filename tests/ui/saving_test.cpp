#include "tests/support/files.h"
#include "tests/support/mishap.h"
#include "tests/ui/driver.h"
#include "ui/model/settings_file.h"

using namespace rangelens;
using namespace rangelens::ui;
namespace fs = std::filesystem;

namespace {

const QString longCode = "PILToTensor()  # " + QString(200, 'm');

void solveLesson(const Driver& app) {
    app.settle();
    QTest::mouseClick(app.findVisible<QToolButton>([](const auto& one) { return one.property("look") == "choice"; }),
                      Qt::LeftButton);
    app.settle();
    app.click("Now try it");
    app.click("Solution");
    app.settle();
}

/// Runs in a process of its own. Gives what the window says afterwards.
QString saveWith(const QString& writer, const fs::path& target) {
    Driver app({.files = {testFile("paste_photo.png")},
                .lesson = writer == "lesson" ? 1 : 0,
                .session = writer == "session" ? target : ""});
    if (writer == "lesson") {
        solveLesson(app);
        return app.find<ToneLine>("taskStatus")->text();
    }
    app.pasteOverAll(longCode);
    if (writer == "session") {
        app.window.close();
        return app.find<Notice>("sessionNotice")->message();
    }
    if (writer == "theme") {
        app.command({"View", "Switch between"});
    } else {
        app.command({writer.startsWith("Save") ? "Pipeline" : "File", writer});
        app.find<QFileDialog>()->setOption(QFileDialog::DontConfirmOverwrite);
        app.answerDialog(target);
    }
    return app.find<Notice>("fileNotice")->message();
}

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

private slots:
    void theOldFileStaysWhole_data() {
        addMishapRows({"Save program as", "Export stage as .npy", "Export stage as PNG", "session", "lesson", "theme"});
    }

    void theOldFileStaysWhole() {
        QFETCH(QString, writer);
        QFETCH(Mishap, mishap);
        const ScratchFolder folder;
        const char* name = writer.endsWith("npy") ? "out.npy" : writer.endsWith("PNG") ? "out.png" : "rangelens.conf";
        const fs::path target = folder.path() / "rangelens" / name;
        fs::create_directory(target.parent_path());
        // The file dialog saves settings too, and must not be the one that is killed.
        const QString settings = writer.contains(' ') ? "/dev/null" : folder.path().c_str();
        QProcess process;
        process.setProgram(QCoreApplication::applicationFilePath());
        process.setArguments({"save", writer, target.c_str()});
        process.setEnvironment(QProcess::systemEnvironment() << "LC_ALL=C.UTF-8" << "XDG_CONFIG_HOME=" + settings);
        saveDespite(mishap, process, target);
        const QString said = process.readAllStandardOutput();
        if (mishap != Mishap::Killed)
            QVERIFY2(said.contains(causeOf(mishap)) == (mishap != Mishap::None), qPrintable(said));
    }

    void codeThatIsNotKeptHoldsTheWindowOpenOnce() {
        const ScratchFolder folder;
        const fs::path obstacle = folder.write("rangelens", "a file where the folder belongs");
        Driver app({.session = obstacle / "session.ini"});
        const auto* notice = app.find<Notice>("sessionNotice");
        app.retype("PILToTensor()");
        QTRY_VERIFY(notice->isVisible());
        QVERIFY(!app.window.close());
        QVERIFY(notice->message().contains("Close the window again"));

        fs::remove(obstacle);
        app.type(" ");
        QTRY_VERIFY(!notice->isVisible());
        QCOMPARE(readSetting((obstacle / "session.ini").c_str(), "code"), "PILToTensor() ");

        Driver other({.session = obstacle / "session.ini/session.ini"});
        other.retype("Grayscale()");
        QVERIFY(!other.window.close());
        QVERIFY(other.window.close());
    }

    void anySettingComesBackAsItWas() {
        const ScratchFolder folder;
        const QString path = (folder.path() / "a.ini").c_str();
        const QVariantMap values{{"code", "@torch.no_grad()\r\n\tx = \"a\\n\", 'größe 😀' ; # =[b] \\"},
                                 {"empty", ""},
                                 {"list", QStringList{"/a, b.png", "@c", " d "}},
                                 {"group/bytes", QByteArray("\0\1a\xff)\"\n", 7)}};
        writeSettings(path, values);
        writeSettings(path, {{"none", QStringList()}});
        for (const QString& key : values.keys())
            QCOMPARE(readSetting(path, key), values[key]);
        QCOMPARE(readSetting(path, "none").toStringList(), QStringList());
    }
};

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("rangelens");
    QApplication::setApplicationName("rangelens");
    applyTheme(false);
    if (argc == 4 && argv[1] == QByteArrayView("save"))
        return std::puts(qPrintable(saveWith(argv[2], argv[3]))) < 0 ? 1 : 0;
    SavingTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "saving_test.moc"
