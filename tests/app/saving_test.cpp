#include "tests/support/files.h"
#include "tests/support/mishap.h"

using namespace rangelens;

class SavingTest : public QObject {
    Q_OBJECT

private slots:
    void theOldFileStaysWhole_data() { addMishapRows({"--save", "--csv", "--html", "--screenshot"}); }

    void theOldFileStaysWhole() {
        QFETCH(QString, writer);
        QFETCH(Mishap, mishap);
        const ScratchFolder inputs;
        const ScratchFolder outputs;
        const std::filesystem::path image = inputs.path() / (std::string(100, 'a') + ".png");
        const std::filesystem::path target =
            outputs.path() / (writer == "--screenshot" ? "out.png"
                              : writer == "--save"     ? "out.npy"
                                                       : "out." + writer.mid(2).toStdString());
        std::filesystem::copy(testData("paste_photo.png"), image);
        const QStringList command = writer == "--screenshot" ? QStringList{image.c_str()}
                                    : writer == "--save"     ? QStringList{"inspect", image.c_str()}
                                                             : QStringList{"audit", inputs.path().c_str()};
        QProcess process;
        process.setProgram(RANGELENS_BINARY);
        process.setArguments(command + QStringList{writer, target.c_str()});
        process.setEnvironment(QProcess::systemEnvironment() << "LC_ALL=C.UTF-8");
        saveDespite(mishap, process, target);
        if (mishap == Mishap::Killed)
            return;
        QCOMPARE(process.exitCode(), mishap == Mishap::None ? 0 : 2);
        const QString errors = process.readAllStandardError();
        QVERIFY2(mishap == Mishap::None || errors.contains(target.c_str() + (": " + causeOf(mishap))),
                 qPrintable(errors));
    }
};

QTEST_GUILESS_MAIN(SavingTest)
#include "saving_test.moc"
