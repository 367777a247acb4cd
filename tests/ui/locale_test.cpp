#include "core/io/files.h"
#include "tests/support/files.h"
#include "tests/ui/driver.h"

#include <QProcess>
#include <QSlider>

#include <clocale>

using namespace rangelens;
using namespace rangelens::ui;
namespace fs = std::filesystem;

namespace {

const QByteArray plainProgram = "def load(name):\n"
                                "    x = ToTensor()(Image.open(name))  # abcde\n"
                                "    return x / 255 * 1.5\n"
                                "load(path)\n";

} // namespace

/// A program means the same however it was saved, and whatever the user's locale.
class LocaleTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;
    fs::path photo_ = testFile("paste_photo.png");

    /// What it prints, followed by the file that it writes.
    QByteArray outputOf(const QStringList& arguments, const char* locale) const {
        const fs::path written = folder_.write("out", "");
        QProcess process;
        process.setWorkingDirectory(folder_.path().c_str());
        process.setEnvironment(QProcess::systemEnvironment() << QString("LC_ALL=") + locale);
        process.start(RANGELENS_BINARY, arguments);
        process.waitForFinished();
        return QByteArray::number(process.exitCode()) + process.readAll() +
               QByteArray::fromStdString(readText(written));
    }

    static QString reportOf(Driver& app) {
        app.press("Ctrl+Shift+C");
        return QGuiApplication::clipboard()->text();
    }

private slots:
    void initTestCase() {
        applyTheme(false);
        QCOMPARE(
            QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", (folder_.path() / "de_DE.UTF-8").c_str()}),
            0);
        qputenv("LOCPATH", folder_.path().c_str());
        QVERIFY(std::setlocale(LC_ALL, "de_DE.UTF-8") != nullptr);
        QCOMPARE(std::localeconv()->decimal_point, ",");
        QLocale::setDefault(QLocale::German);
        fs::create_directory(folder_.path() / "images");
        fs::copy(photo_, folder_.path() / "images/a.png");
    }

    void commandsIgnoreDecimalCommas() {
        folder_.write("half.pfm", std::string("Pf\n1 1\n-0.5\n\0\0\xc0\x3f", 16));
        const QString code = "ToTensor(), Normalize([0.485], [0.229])";
        for (const QStringList& arguments : {QStringList{"inspect", photo_.c_str(), "--json", "--save", "out"},
                                             {"roundtrip", photo_.c_str()},
                                             {"audit", "images", "--csv", "out"},
                                             {"audit", "images", "--html", "out"},
                                             {photo_.c_str(), "--screenshot", "out"},
                                             {"half.pfm", "--screenshot", "out"}}) {
            const QByteArray plain = outputOf(arguments + QStringList{"-c", code}, "C.UTF-8");
            QVERIFY(!plain.startsWith('2') && plain.size() > 200);
            QVERIFY2(outputOf(arguments + QStringList{"-c", code}, "de_DE.UTF-8") == plain,
                     qPrintable(arguments.join(' ')));
        }
    }

    void fieldsAndReportsKeepThePoint() {
        Driver app({.files = {testFile("analysis/ramp.png")}, .program = {"ToTensor(), Normalize([0.5], [scale])"}});
        QTest::keyClicks(app.field("scale"), "0.2");
        app.settle();
        QVERIFY(app.card(2)->accessibleDescription().contains("-2.5..2.5"));
        QVERIFY(reportOf(app).contains("| -2.5..2.5 |"));
        app.retype("ToTensor(), Normalize([0.5], [0.5])");
        app.field<QSlider>("mean")->setValue(250);
        QCOMPARE(app.editor()->code(), "ToTensor(), Normalize([0.25], [0.5])");
    }

    void aProgramFileMayBeSavedAnyWay_data() {
        QTest::addColumn<QByteArray>("text");
        const auto with = [](const char* before, const char* after) {
            return QByteArray(plainProgram).replace(before, after);
        };
        QTest::newRow("CRLF") << with("\n", "\r\n");
        QTest::newRow("CR") << with("\n", "\r");
        QTest::newRow("BOM") << "\xEF\xBB\xBF" + plainProgram;
        QTest::newRow("tabs") << with("    ", "\t");
        QTest::newRow("non-ASCII") << with("abcde", "größe 像素 😀");
        QTest::newRow("line separator") << with("abcde", "a\u2028b c\u2029d e");
        QTest::newRow("all") << "\xEF\xBB\xBF" + with("abcde", "é😀").replace("\n", "\r\n").replace("    ", "\t");
    }

    void aProgramFileMayBeSavedAnyWay() {
        QFETCH(QByteArray, text);
        const auto saved = [&](const QByteArray& program) {
            folder_.write("code.py", program.toStdString());
            const QByteArray output =
                outputOf({"inspect", photo_.c_str(), "-f", "code.py", "--save", "out"}, "de_DE.UTF-8");
            return output.left(1) + output.mid(output.indexOf("NUMPY"));
        };
        const QByteArray expected = saved(plainProgram);
        QVERIFY(expected.startsWith("1NUMPY") && saved(text) == expected);

        const auto check = [](const Driver& app) {
            QCOMPARE(app.titles().join(", "), "Image.open, ToTensor, / 255, * 1.5");
            QCOMPARE(app.editor()->signAt(3), Tone::Error);
            app.click("Apply fix");
            QCOMPARE(app.titles().join(", "), "Image.open, ToTensor, * 1.5");
        };
        check(Driver({.files = {photo_}, .program = {text.toStdString()}}));
        const Driver app({.files = {photo_}});
        app.command({"Pipeline", "Open program"});
        app.answerDialog(folder_.path() / "code.py");
        app.settle();
        check(app);
    }
};

QTEST_MAIN(LocaleTest)
#include "locale_test.moc"
