#include "core/analysis/round_trip.h"
#include "core/io/files.h"
#include "core/report/json.h"

#include <QTest>
#include <nlohmann/json.hpp>

using namespace rangelens;

namespace {

const std::filesystem::path folder = RANGELENS_TEST_DATA "/analysis";

RoundTrip tripOf(const std::string& file, const std::string& code) {
    return checkRoundTrip({code}, {std::make_shared<InputFile>(folder / file)});
}

} // namespace

class RoundTripTest : public QObject {
    Q_OBJECT

private slots:
    void equalsTorchvisions_data() {
        QTest::addColumn<QString>("entry");
        for (const auto& entry : nlohmann::json::parse(readText(folder / "round_trips.json"))) {
            const std::string name = entry["file"].get<std::string>() + " " + entry["code"].get<std::string>();
            QTest::newRow(name.c_str()) << QString::fromStdString(entry.dump());
        }
    }

    void equalsTorchvisions() {
        QFETCH(QString, entry);
        const auto reference = nlohmann::json::parse(entry.toStdString());
        const auto report = nlohmann::json::parse(toJson(tripOf(reference["file"], reference["code"])));
        for (const auto& field : reference["expected"].items())
            QVERIFY2(report[field.key()] == field.value(), (field.key() + " in " + report.dump()).c_str());
    }

    void namesTheCause_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("culprit");
        QTest::addColumn<QString>("words");
        const auto add = [](const char* file, const char* code, const char* culprit, const char* words) {
            QTest::addRow("%s %s", file, code) << file << code << culprit << words;
        };
        add("ramp.png", "ToTensor(), Normalize([0.5], [0.5]), Normalize([-1], [2])", "ToPILImage",
            "drops the fraction");
        add("ramp.png", "ToTensor(), Normalize([0.5], [0.5])", "Normalize", "expects floats in 0..1, but gets -1..1");
        add("ramp.png", "ToTensor(), Normalize([0.5], [0.5])", "Normalize", "v × 2 - 255");
        add("ramp.png", "v2.ToImage(), v2.ToDtype(torch.float32)", "ToPILImage", "but gets 0..255");
        add("ramp.png", "ToTensor(), ConvertImageDtype(torch.float16), ConvertImageDtype(torch.float32)",
            "ConvertImageDtype", "float16, which keeps only about three digits");
        add("palette.png", "", "ToPILImage", "palette");
        add("cmyk.jpg", "", "ToPILImage", "C, M, Y, K are now read as R, G, B, A");
        add("deep.png", "# nothing yet", "", "65535 becomes -1");
        add("float.npy", "", "ToPILImage", "NaN");
        add("zero.png", "ToTensor(), Normalize([0.5], [0.5]), Normalize([-1], [2])", "", "contain none of them");
        add("ramp.png", "PILToTensor(), Normalize([0.5], [0.5])", "", "Normalize gets a uint8 tensor");
    }

    void namesTheCause() {
        QFETCH(QString, file);
        QFETCH(QString, code);
        QFETCH(QString, culprit);
        QFETCH(QString, words);
        const RoundTrip trip = tripOf(file.toStdString(), code.toStdString());
        QString text;
        for (const std::string& sentence : trip.explanation)
            text += QString::fromStdString(sentence) + '\n';
        QVERIFY2(text.contains(words), qPrintable(text));
        QCOMPARE(QString::fromStdString(trip.culprit ? trip.trace.stages[*trip.culprit].title : ""), culprit);
    }

    void theProofIsInAscendingOrder() {
        const RoundTrip trip = tripOf("zero.png", "");
        const EveryValue& proof = trip.everyValue.value();
        QCOMPARE(proof.inputs.size(), 256U);
        QVERIFY(std::is_sorted(proof.inputs.begin(), proof.inputs.end()));
        QVERIFY(proof.outputs.at(0) == proof.inputs);
        QCOMPARE(trip.transfer.at(0).size(), 256U);
    }

    void unsupportedCodeHasNoVerdict() {
        const RoundTrip trip = tripOf("ramp.png", "ToTensor(), SomeOwnTransform()");
        QVERIFY(!trip.verdict);
        QVERIFY(trip.trace.problem);
    }
};

QTEST_APPLESS_MAIN(RoundTripTest)
#include "round_trip_test.moc"
