#include "tests/ui/driver.h"
#include "ui/model/workspace.h"

#include <QCheckBox>
#include <QListWidget>
#include <QSlider>

using namespace rangelens;
using namespace rangelens::ui;

namespace {

QPoint handleOf(const QSlider* slider) {
    return {7 + QStyle::sliderPositionFromValue(slider->minimum(), slider->maximum(), slider->value(),
                                                slider->width() - 14),
            slider->height() / 2};
}

QStringList offers(const Driver& app) {
    QStringList texts;
    const auto* list = app.find<QFrame>("completions")->findChild<QListWidget*>();
    for (int row = 0; list->isVisible() && row < list->count(); ++row)
        texts << list->item(row)->text();
    return texts;
}

} // namespace

class FormsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyTheme(false); }

    void dragsOneNumberOfAListAsOneUndoStep() {
        const Driver app;
        const QString before = app.editor()->toPlainText();
        auto* slider = app.field<QSlider>("mean 2");
        const QPoint start = handleOf(slider);
        QTest::mousePress(slider, Qt::LeftButton, {}, start);
        for (const int distance : {5, 10, 200}) {
            QTest::mouseMove(slider, start + QPoint(distance, 0));
            app.settle();
        }
        QTest::mouseRelease(slider, Qt::LeftButton, {}, start + QPoint(200, 0));
        app.settle();
        QCOMPARE(app.editor()->toPlainText(), QString(before).replace("0.456", "1.0"));
        QTest::keySequence(app.editor(), QKeySequence::Undo);
        app.settle();
        QCOMPARE(app.editor()->toPlainText(), before);
        QCOMPARE(app.field<QSlider>("mean 2")->value(), 456);
    }

    void writesChoicesAndFlagsInTheCodesStyle() {
        const Driver app({.program = {"n = 64\nT.Compose([T.Resize(n)])"}});
        QCOMPARE(app.field<QComboBox>("interpolation")->currentText(), "BILINEAR");
        app.pick("interpolation", "BICUBIC");
        QTest::keyClick(app.field<QSlider>("size"), Qt::Key_Right);
        QTest::keyClick(app.field<QCheckBox>("antialias"), Qt::Key_Space);
        app.settle();
        QCOMPARE(app.editor()->toPlainText(),
                 "n = 64\nT.Compose([T.Resize(65, interpolation=T.InterpolationMode.BICUBIC, antialias=False)])");
        QCOMPARE(app.titles().back(), "Resize");
        app.click("▾ Resize");
        QVERIFY(!app.hasField<QSlider>("size"));
    }

    void keepsTheSliderThatBrokeTheCode() {
        const Driver app({.program = {"Compose([ToTensor(), RandomErasing(scale=(0.1, 0.2))])"}});
        QTest::keyClick(app.field<QSlider>("scale 1"), Qt::Key_End);
        app.settle();
        QVERIFY(app.editor()->toPlainText().contains("(1.0, 0.2)"));
        QTest::keyClick(app.field<QSlider>("scale 1"), Qt::Key_Home);
        app.settle();
        QVERIFY(app.editor()->toPlainText().contains("(0.0, 0.2)"));
    }

    void movesAStepWithItsComment() {
        const Driver app({.program = {"Compose([\n  Resize(64),  # größe\n  Pad(2),\n  CenterCrop(9)\n])"}});
        QVERIFY(!app.button("↓")->isEnabled());
        app.click("↑");
        app.click("↑");
        QCOMPARE(app.editor()->toPlainText(), "Compose([\n  CenterCrop(9),\n  Resize(64),  # größe\n  Pad(2)\n])");
        QCOMPARE(app.label("stageTitle"), "CenterCrop");
        QTest::keyClick(app.editor(), Qt::Key_Down, Qt::AltModifier);
        app.settle();
        QCOMPARE(app.titles(), QStringList({"Image.open", "Resize", "CenterCrop", "Pad"}));
        QCOMPARE(app.label("stageTitle"), "CenterCrop");
    }

    void switchesAStepOffAndOn_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("off");
        QTest::newRow("lines")
            << "Compose([\n  ToTensor(),\n  Normalize(\n    0.5, 0.5\n  ),  # why\n])"
            << "Compose([\n  ToTensor(),\n  # off: Normalize(\n  #    :   0.5, 0.5\n  #    : ),  # why\n])";
        QTest::newRow("inline") << "Compose([ToTensor(), Lambda(lambda x: x * 2)])"
                                << "Compose([ToTensor(), \n    # off: Lambda(lambda x: x * 2),\n    ])";
        QTest::newRow("statement") << "x = ToTensor()(Image.open(path))\nx = x * 2"
                                   << "x = ToTensor()(Image.open(path))\n# off: x = x * 2";
    }

    void switchesAStepOffAndOn() {
        QFETCH(QString, code);
        QFETCH(QString, off);
        const Driver app({.program = {code.toStdString()}});
        const QStringList titles = app.titles();
        app.click("Switch off");
        QCOMPARE(app.editor()->toPlainText(), off);
        QCOMPARE(app.titles(), QStringList({"Image.open", "ToTensor"}));
        app.click("Switch on");
        QCOMPARE(app.titles(), titles);
        QVERIFY(!app.editor()->toPlainText().contains("off"));
    }

    void completesWithTabAndLeavesEnterAlone() {
        const Driver app;
        app.pasteOverAll("import torchvision.transforms as tfs\nmy_mean = 0.5\n");
        app.type("tfs.Compose([tfs.toten");
        QCOMPARE(offers(app), QStringList({"ToTensor"}));
        QVERIFY(app.label("completionSummary").contains("tensor"));
        app.type("\t(), Normali\t(mea\tmy_\t, std=1)])  # To");
        QVERIFY(offers(app).isEmpty());
        app.type("\rtfs.Re");
        QVERIFY(offers(app).contains("Resize"));
        app.type("\r");
        QVERIFY(offers(app).isEmpty());
        QVERIFY2(
            app.editor()->toPlainText().endsWith("[tfs.ToTensor(), Normalize(mean=my_mean, std=1)])  # To\ntfs.Re\n"),
            app.editor()->code().c_str());
    }

    void offersPresetsWithoutFindings_data() {
        QTest::addColumn<QString>("preset");
        QTest::addColumn<QString>("file");
        QTest::newRow("imagenet") << "ImageNet" << "lake.jpg";
        QTest::newRow("signed") << "-1..1" << "lake.jpg";
        QTest::newRow("mask") << "Segmentation mask" << "lake_labels.png";
        QTest::newRow("words") << "16-bit" << "lake_depth.png";
    }

    void offersPresetsWithoutFindings() {
        QFETCH(QString, preset);
        QFETCH(QString, file);
        const Driver app(
            {.files = {testFile("../../../resources/samples") / file.toStdString()}, .program = {"Pad(1)"}});
        app.choose("Add step", preset);
        const Snapshot& snapshot = app.find<Workspace>()->snapshot();
        QVERIFY(!snapshot.stages.empty() && !snapshot.problem && snapshot.findings.empty());
        QVERIFY(snapshot.stages.back().measured->value.kind == Kind::Tensor);
    }
};

QTEST_MAIN(FormsTest)
#include "forms_test.moc"
