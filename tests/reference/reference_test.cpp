// Runs every case in expected/, which `generate` wrote with the real libraries.

#include "core/program/run.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <algorithm>
#include <cmath>
#include <limits>

using namespace rangelens;

namespace {

std::shared_ptr<const InputFile> inputNamed(const QJsonValue& name) {
    if (name.isUndefined())
        return nullptr;
    return std::make_shared<InputFile>(std::filesystem::path(RANGELENS_TEST_DATA) / name.toString().toStdString());
}

QString describe(const Trace& trace) {
    if (trace.problem && trace.problem->cause == Problem::Cause::File)
        return "unreadable";
    if (trace.problem)
        return QString::fromStdString(trace.problem->cause == Problem::Cause::Raises ? "raises " + trace.problem->type
                                                                                     : trace.problem->describe());
    const Value& value = trace.stages[*trace.result()].value;
    std::string text = std::string(nameOf(value.kind)) + ' ';
    if (value.kind == Kind::Pil)
        text += std::string(nameOf(value.mode)) + ' ';
    return QString::fromStdString(text + std::string(nameOf(value.dtype())) + ' ' + toText(value.shape()));
}

QString digest(QByteArrayView bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().left(12);
}

QString digest(const Array& array) {
    if (!isFloat(array.dtype()))
        return digest({array.contiguous().data<std::byte>(), array.size() * byteSize(array.dtype())});
    std::vector<double> values = array.toDoubles();
    std::ranges::replace_if(values, [](double x) { return std::isnan(x); }, std::numeric_limits<double>::quiet_NaN());
    return digest({reinterpret_cast<const char*>(values.data()), array.size() * 8});
}

template <class Number>
QJsonArray toJson(const std::vector<Number>& numbers) {
    QJsonArray array;
    for (const qint64 number : numbers)
        array.append(number);
    return array;
}

QJsonObject details(const Value& value) {
    if (value.kind != Kind::Pil)
        return {{"strides", toJson(value.pythonLayout.strides)}, {"swapped", value.byteSwapped}};
    const ImageInfo& info = *value.info;
    QByteArray colours;
    for (const Rgba& colour : info.palette.value_or(Palette()).colours)
        colours.append(reinterpret_cast<const char*>(colour.data()), 3);
    std::vector<int> transparency = info.transparency;
    while (value.mode == Mode::P && !transparency.empty() && transparency.back() == 255)
        transparency.pop_back();
    return {{"palette", info.palette ? QJsonValue(digest(colours)) : QJsonValue()},
            {"transparency", toJson(transparency)},
            {"orientation", info.orientation}};
}

/// Within 1 for integers, and 1e-4 of the largest value for floats.
bool isClose(const Array& array, const QJsonArray& expected) {
    double largest = 0;
    for (const auto& number : expected)
        largest = std::max(largest, std::abs(number.toDouble()));
    const double tolerance = isFloat(array.dtype()) ? 1e-4 * largest : 1;
    const std::vector<double> values = array.toDoubles();
    return std::equal(
        values.begin(), values.end(), expected.begin(), expected.end(),
        [&](double value, const auto& number) { return std::abs(value - number.toDouble()) <= tolerance; });
}

/// Empty if RangeLens gives what the case expects.
QString mismatch(const QJsonObject& expected, int& stops) {
    Program program = {.code = expected["code"].toString().toStdString(),
                       .result = expected["result"].toString().toStdString(),
                       .seed = static_cast<std::uint64_t>(expected["seed"].toInteger())};
    for (const QJsonValue setting : expected["settings"].toArray())
        program.settings.emplace_back(setting[0].toString().toStdString(), setting[1].toString().toStdString());
    const Trace trace = runProgram(program, {inputNamed(expected["file"]), inputNamed(expected["mask"])});
    if (expected["may_stop"].toBool() && trace.isStopped() && trace.problem->span.isWritten()) {
        ++stops;
        return {};
    }
    if (describe(trace) != expected["gives"].toString())
        return describe(trace);
    if (trace.problem)
        return {};
    const Value& value = trace.stages[*trace.result()].value;
    if (expected.contains("values") ? !isClose(value.array, expected["values"].toArray())
                                    : digest(value.array) != expected["hash"].toString())
        return "other values";
    if (expected.contains("details") && details(value) != expected["details"].toObject())
        return QJsonDocument(details(value)).toJson(QJsonDocument::Compact);
    return {};
}

} // namespace

class ReferenceTest : public QObject {
    Q_OBJECT

private slots:
    void givesWhatPythonGives_data() {
        QTest::addColumn<QString>("path");
        const QFileInfoList areas = QDir(RANGELENS_TEST_DATA "/../expected").entryInfoList({"*.jsonl"});
        QVERIFY(!areas.isEmpty());
        for (const QFileInfo& area : areas)
            QTest::newRow(qPrintable(area.baseName())) << area.filePath();
    }

    void givesWhatPythonGives() {
        QFETCH(QString, path);
        QFile area(path);
        QVERIFY(area.open(QIODevice::ReadOnly) && !area.atEnd());
        int failures = 0;
        int stops = 0;
        int cases = 0;
        for (; !area.atEnd(); ++cases) {
            const QByteArray line = area.readLine().trimmed();
            if (const QString found = mismatch(QJsonDocument::fromJson(line).object(), stops); !found.isEmpty()) {
                qWarning("%s\n    but RangeLens gives: %s", line.left(400).constData(), qPrintable(found));
                ++failures;
            }
        }
        QCOMPARE(failures, 0);
        QVERIFY2(3 * stops < 2 * cases, qPrintable(QString("%1 of %2 stop").arg(stops).arg(cases)));
    }
};

QTEST_APPLESS_MAIN(ReferenceTest)
#include "reference_test.moc"
