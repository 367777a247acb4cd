#include "tests/findings/support.h"

#include <QFile>

#include <set>

using namespace rangelens;

namespace {

QString expanded(QString code) {
    return code.replace("IMAGENET", "[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]")
        .replace("ARR", "np.array(IMG)")
        .replace("IMG", "Image.open(path)");
}

bool isOnScale(const QString& scale, Interval range) {
    if (scale == "unit")
        return range.low >= 0 && range.high > 0.5 && range.high <= 1;
    if (scale == "standard")
        return range.low > -3 && range.low < -0.5 && range.high > 0.3 && range.high < 3;
    return scale != "bytes" || (range.low >= 0 && range.high > 128 && range.high <= 255);
}

Subject subjectFor(const char* file, const QStringList& heading) {
    Subject subject{file, heading.contains("mask") ? Role::Mask : Role::Image};
    if (heading.contains("pair"))
        subject = {"paste_photo.png", Role::Image, file};
    for (const QString& word : heading) {
        if (word.startsWith("classes="))
            subject.expectations.classes = word.section('=', 1).toInt();
        if (word.startsWith("ignore="))
            subject.expectations.ignoreIndex = word.section('=', 1).toInt();
    }
    return subject;
}

bool holdsOnlyIdsOfFile(const Review& review) {
    const std::vector<double> file =
        review.trace.stages[review.trace.lineage(*review.trace.result()).front()].value.array.toDoubles();
    const std::vector<double> result = resultOf(review).array.toDoubles();
    const std::set<double> ids(file.begin(), file.end());
    const std::set<double> kept(result.begin(), result.end());
    return kept.size() > 1 && std::includes(ids.begin(), ids.end(), kept.begin(), kept.end());
}

} // namespace

class RulesTest : public QObject {
    Q_OBJECT

private slots:
    void judges_data() {
        QTest::addColumn<QStringList>("heading");
        QTest::addColumn<QString>("code");
        for (const char* name : {"image_cases.txt", "mask_cases.txt"}) {
            QFile file(testData("../../findings") / name);
            QVERIFY(file.open(QIODevice::ReadOnly));
            for (const QString& section : QString(file.readAll()).split("\n== ").mid(1)) {
                const QString heading = section.section('\n', 0, 0);
                for (const QString& code : section.section('\n', 1).trimmed().split("\n\n"))
                    QTest::newRow(qPrintable(heading + ": " + code.simplified()))
                        << heading.split(' ') << expanded(code);
            }
        }
    }

    void judges() {
        QFETCH(QStringList, heading);
        QFETCH(QString, code);
        const QByteArray file = heading[0].toUtf8();
        const Subject subject = subjectFor(file.constData(), heading);
        const Review review = subject.review(code.toStdString());
        const bool isInfo = heading[1].startsWith("info:");
        QCOMPARE(idsOf(review), isInfo || heading[1] == "-" ? "" : heading[1]);
        if (isInfo)
            QCOMPARE(idsOf(review, true), heading[1].section(':', 1));
        if (heading[2] == "-")
            return;
        QVERIFY(review.findings.front().fix);
        const Review fixed = subject.review(review.findings.front().fix->code);
        QCOMPARE(idsOf(fixed), "");
        if (heading[2] == "ids")
            QVERIFY2(holdsOnlyIdsOfFile(fixed), fixed.trace.code.c_str());
        QVERIFY2(isOnScale(heading[2], fixed.statistics.back().range().value()), fixed.trace.code.c_str());
    }

    void foldsConsequencesUnderTheirCause() {
        const Review review = Subject{"paste_photo.png"}.review(
            expanded("x = ARR.astype('f4')\nx = ToTensor()(x)\nNormalize(IMAGENET)(x)").toStdString());
        QCOMPARE(review.findings.size(), 1);
        QCOMPARE(review.findings[0].span.line, 2);
        QCOMPARE(review.findings[0].severity, Severity::Error);
        QCOMPARE(review.findings[0].consequences.at(0).id, "normalize-mismatch");
    }

    void aFixKeepsTheLayoutAndAddsItsImports() {
        const Review review = Subject{"jpeg_exif_big_endian.jpg"}.review(
            "  import torchvision.transforms as tt\r\n  tt.Compose([\r\n    tt.ToTensor(),  # last\r\n  ])\r\n");
        QCOMPARE(review.findings.at(0).fix.value().code,
                 "  from PIL import ImageOps\r\n  import torchvision.transforms as tt\r\n  tt.Compose([\r\n"
                 "    tt.Lambda(lambda x: ImageOps.exif_transpose(x)),\r\n    tt.ToTensor(),  # last\r\n  ])\r\n");
    }
};

QTEST_APPLESS_MAIN(RulesTest)
#include "rules_test.moc"
