#include "tests/findings/support.h"

#include <QFile>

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

} // namespace

class ImageRulesTest : public QObject {
    Q_OBJECT

private slots:
    void judges_data() {
        QTest::addColumn<QStringList>("heading");
        QTest::addColumn<QString>("code");
        QFile file(testData("../../findings/image_cases.txt"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        for (const QString& section : QString(file.readAll()).split("\n== ").mid(1)) {
            const QString heading = section.section('\n', 0, 0);
            for (const QString& code : section.section('\n', 1).trimmed().split("\n\n"))
                QTest::newRow(qPrintable(heading + ": " + code.simplified())) << heading.split(' ') << expanded(code);
        }
    }

    void judges() {
        QFETCH(QStringList, heading);
        QFETCH(QString, code);
        const QByteArray file = heading[0].toUtf8();
        const Subject subject{file.constData()};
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

QTEST_APPLESS_MAIN(ImageRulesTest)
#include "image_rules_test.moc"
