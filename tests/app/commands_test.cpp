#include "core/io/files.h"
#include "core/io/input_file.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

using namespace rangelens;

namespace {

const QString ramp = RANGELENS_TEST_DATA "/analysis/ramp.png";

struct Reply {
    int status = -1;
    QString output;
    QString errors;

    QJsonValue operator[](const char* field) const { return QJsonDocument::fromJson(output.toUtf8())[field]; }
};

/// With an empty environment, so that there is no display to find.
Reply call(const QStringList& arguments) {
    QProcess process;
    QProcessEnvironment environment;
    environment.insert("LANG", "C");
    process.setProcessEnvironment(environment);
    process.start(RANGELENS_BINARY, arguments);
    const bool ended = process.waitForFinished() && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace

class CommandsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString written(const QString& name, const std::string& content) {
        const QString path = folder_.filePath(name);
        writeAtomically(path.toStdString(), std::as_bytes(std::span(content)));
        return path;
    }

private slots:
    void helpHasExamples() {
        for (const QStringList& arguments : {QStringList{"--help"}, {"inspect", "--help"}, {"roundtrip", "-h"}}) {
            const Reply reply = call(arguments);
            QCOMPARE(reply.status, 0);
            QVERIFY(reply.output.contains("Examples:"));
        }
        QVERIFY(call({"--version"}).output.startsWith("RangeLens "));
    }

    void failsOnAWarningOnlyIfAsked() {
        const QStringList pages = {"inspect", RANGELENS_TEST_DATA "/tiff_pages.tif"};
        QCOMPARE(call(pages).status, 0);
        QCOMPARE(call(pages + QStringList{"--fail-on", "warning"}).status, 1);
    }

    void stopsAtTheTimeLimit() {
        const Reply reply = call({"inspect", ramp, "--time-limit", "0.01", "--json", "-c",
                                  "x = np.array(Image.open(path).resize((900, 900)))\nwhile x.std() > 0: pass\nx"});
        QVERIFY(reply.status == 2 && reply.errors.contains("--time-limit") && !reply["unchecked"].toArray().empty());
    }

    void anAuditThatCouldNotRunOnAFileHasNoAnswer() {
        const QTemporaryDir images;
        QVERIFY(QFile::copy(ramp, images.filePath("a.png")) &&
                QFile::copy(RANGELENS_TEST_DATA "/paste_photo.png", images.filePath("b.png")));
        const Reply reply = call({"audit", images.path(), "--json", "-c",
                                  "x = Image.open(path)\nx.convert('RGB') if x.mode == 'L' else x.quantize()"});
        QCOMPARE(reply.status, 2);
        QVERIFY(!reply["unchecked"].toArray().empty());
    }

    void neverReplacesAFileOfAnotherKindOrASample() {
        const QTemporaryDir images;
        const QString sample = images.filePath("b.png");
        QVERIFY(QFile::copy(ramp, images.filePath("a.png")) && QFile::copy(ramp, sample));
        const QString notes = written("notes.txt", "mine");
        for (const QStringList& arguments :
             {QStringList{images.path(), "--screenshot", sample},
              {"inspect", ramp, "--save", sample},
              {"inspect", ramp, "--save", notes},
              {"audit", images.path(), "--csv", notes},
              {"audit", images.path(), "--csv", images.filePath("r"), "--html", images.filePath("./r")}})
            QCOMPARE(call(arguments).status, 2);
        QCOMPARE(readText(sample.toStdString()), readText(ramp.toStdString()));
        QVERIFY(readText(notes.toStdString()) == "mine" && !QFile::exists(images.filePath("r")));
    }

    void aFileNameCannotControlTheTerminal() {
        QVERIFY(call({"inspect", "a\x1b[2J.png"}).errors.contains(R"(a\x1b[2J.png)"));
    }

    void inspectGivesEveryStageAsJson() {
        const Reply reply = call({"inspect", ramp, "-c", "[\nToTensor()]", "--json"});
        QCOMPARE(reply.status, 0);
        QCOMPARE(reply["result"].toInt(), 1);
        QVERIFY(reply["error"].isNull());
        QVERIFY(reply["findings"].isArray());
        QCOMPARE(reply["stages"][0]["mode"].toString(), "L");
        const QJsonValue stage = reply["stages"][1];
        QCOMPARE(stage["code"].toString(), "ToTensor()");
        QCOMPARE(stage["line"].toInt(), 2);
        QCOMPARE(stage["kind"].toString(), "tensor");
        QVERIFY(stage["mode"].isNull());
        QCOMPARE(stage["shape"].toArray(), (QJsonArray{1, 8, 32}));
        QCOMPARE(stage["channels"][0]["max"].toDouble(), 1.0);
    }

    void inspectPrintsTables() {
        const Reply reply = call({"inspect", ramp, "-c", "ToTensor()"});
        for (const char* words : {"PIL L", "32×8", "0..255", "1×8×32", "C×H×W", "127.5", "████"})
            QVERIFY2(reply.output.contains(QString::fromUtf8(words)), words);
    }

    void anExceptionIsAnAnswer() {
        const Reply reply = call({"inspect", ramp, "-c", "[ToTensor(),\nToTensor()]", "--json"});
        QCOMPARE(reply.status, 1);
        QCOMPARE(reply["error"]["type"].toString(), "TypeError");
        QCOMPARE(reply["error"]["line"].toInt(), 2);
        QVERIFY(reply["result"].isNull());
    }

    void stagesBeforeUnsupportedCodeArePrinted() {
        const QString code = written("steps.py", "x = ToTensor()(Image.open(path))\ntorch.fft.fft2(x)\n");
        const Reply reply = call({"inspect", ramp, "-f", code});
        QCOMPARE(reply.status, 2);
        QVERIFY(reply.output.contains("ToTensor"));
        QVERIFY2(reply.errors.contains("steps.py, line 2"), qPrintable(reply.errors));
    }

    void refusalsNameTheCause_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("words");
        const auto add = [](const QStringList& arguments, const char* words) {
            QTest::newRow(words) << arguments << words;
        };
        add({"inspect"}, "FILE");
        add({"inspect", ramp, "second.png"}, "one file");
        add({"-c", "ToTensor()", "inspect", ramp}, "the command comes first");
        add({"roundtrip", "missing.png"}, "missing.png");
        add({"inspect", ramp, "-f", "missing.py"}, "missing.py");
        add({"inspect", ramp, "--mask", "no-mask.png"}, "no-mask.png");
        add({"inspect", ramp, "--set", "size"}, "NAME=VALUE");
        add({"inspect", ramp, "--seed", "1.5"}, "--seed");
        add({"inspect", ramp, "--save", ""}, "--save");
        add({"inspect", ramp, "-c", "Normalize(mean, [0.5])"}, "--set mean=");
        add({"inspect", ramp, "-c", QString(40000, '-') + "1"}, "line 1");
        add({"inspect", ramp, "--max-memory", "100"}, "memory");
    }

    void refusalsNameTheCause() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, words);
        const Reply reply = call(arguments);
        QCOMPARE(reply.status, 2);
        QVERIFY2(reply.errors.contains(words) && reply.errors.size() < 600, qPrintable(reply.errors));
    }

    void settingsReachTheCode() {
        const Reply reply = call({"inspect", "--set", "args.mean=[0.5]", "--set", "std=[0.25]", ramp, "-c",
                                  "ToTensor(), Normalize(args.mean, std)", "--json"});
        QCOMPARE(reply["stages"][2]["channels"][0]["min"].toDouble(), -2.0);
    }

    void textThatIsNotUtf8StillGivesJson() {
        const Reply reply = call({"inspect", ramp, "-f", written("latin1.py", "ToTensor( # caf\xe9\n)"), "--json"});
        QVERIFY(reply["stages"].isArray());
    }

    void saveWritesTheResult() {
        const QString saved = folder_.filePath("résultat.npy");
        QCOMPARE(call({"inspect", ramp, "-c", "PILToTensor()", "--save", saved}).status, 0);
        const InputFile file(saved.toStdString());
        QVERIFY(file.value().shape() == (Shape{1, 8, 32}));
        QCOMPARE(file.value().array.toDoubles().back(), 255.0);
    }

    void inputsAreNeverOverwritten() {
        const std::string content = readText(ramp.toStdString());
        const QString input = written("input.png", content);
        QVERIFY(QFile::link(input, folder_.filePath("link.npy")));
        QCOMPARE(call({"inspect", input, "--save", folder_.filePath("link.npy")}).status, 2);
        QCOMPARE(call({"inspect", ramp, "--mask", input, "--save", input}).status, 2);
        QCOMPARE(call({input, "--screenshot", input}).status, 2);
        QCOMPARE(call({folder_.path(), "--screenshot", input}).status, 2);
        QVERIFY(readText(input.toStdString()) == content);
    }

    void picksAnEntryAndItsAxes() {
        const std::string header = R"({"a":{"dtype":"U8","shape":[1,1],"data_offsets":[0,1]},)"
                                   R"("b":{"dtype":"U8","shape":[2,1,3],"data_offsets":[1,7]}})";
        const QString file =
            written("two.safetensors", static_cast<char>(header.size()) + std::string(7, '\0') + header + "1234567");
        for (const char* order : {"CHW", "hwc"}) {
            const QJsonValue stage = call({"inspect", file, "--entry", "b", "--axes", order, "--json"})["stages"][0];
            QCOMPARE(stage["axes"].toString(), QString(order).toUpper());
            QCOMPARE(stage["channels"].toArray().size(), order[0] == 'C' ? 2 : 3);
        }
        for (const QStringList& wrong : {QStringList{file, "--entry", "c"},
                                         {file, "--axes", "CHW"},
                                         {file, "--axes", "HH"},
                                         {ramp, "--axes", "HW"}})
            QCOMPARE(call(QStringList("inspect") + wrong).status, 2);
    }

    void onlyLosslessExitsWithZero() {
        const Reply lossless = call({"roundtrip", ramp});
        QCOMPARE(lossless.status, 0);
        QVERIFY(lossless.output.contains("Lossless"));
        QCOMPARE(call({"roundtrip", RANGELENS_TEST_DATA "/analysis/palette.png"}).status, 1);
        QCOMPARE(call({"roundtrip", ramp, "-c", "ToTensor(), Normalize([0.5], [0.5])"}).status, 1);
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
