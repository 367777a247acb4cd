#include "core/program/editing/text_edit.h"

#include <QTest>

using namespace rangelens;

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void addsAStepInTheCodesOwnStyle_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const auto add = [](const char* before, const char* after) {
            QTest::newRow(before) << QString(before) << QString(after);
        };
        add("", "Compose([\n    Pad(2),\n])\n");
        add("ToTensor(), ToPILImage()", "ToTensor(), ToPILImage(), Pad(2)");
        add("T.ToTensor()", "T.Compose([T.ToTensor(), T.Pad(2)])");
        add("t = T.Compose([T.ToTensor()])", "t = T.Compose([T.ToTensor(), T.Pad(2)])");
        add("v2.Compose([\r\n\tv2.ToImage(),  # first\r\n])",
            "v2.Compose([\r\n\tv2.ToImage(),  # first\r\n\tv2.Pad(2),\r\n])");
        add("Compose([\n  ToTensor()\n])", "Compose([\n  ToTensor(),\n  Pad(2)\n])");
        add("Compose([Res|ize(8), ToTensor()])", "Compose([Resize(8), Pad(2), ToTensor()])");
        add("  x = Image.open(path)  # open\n", "  x = Image.open(path)  # open\n  x = Pad(2)(x)\n");
        add("Image.open(path)", "Pad(2)(Image.open(path))");
    }

    void addsAStepInTheCodesOwnStyle() {
        QFETCH(QString, before);
        QFETCH(QString, after);
        const auto cursor = static_cast<int>(before.indexOf('|'));
        const std::string code = before.remove('|').toStdString();
        QCOMPARE(QString::fromStdString(applied(code, addStep(code, "Pad(2)", cursor))), after);
    }
};

QTEST_APPLESS_MAIN(EditingTest)
#include "editing_test.moc"
