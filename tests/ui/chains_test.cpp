#include "tests/ui/driver.h"
#include "ui/inspect/flow_map.h"

using namespace rangelens;
using namespace rangelens::ui;
using Emphasis = StageCard::Emphasis;

/// Masks, side branches and long pipelines.
class ChainsTest : public QObject {
    Q_OBJECT

    static constexpr const char* pairCode =
        "mask = Image.open(mask_path)\nimage = Image.open(path)\nstep = ToTensor()\n"
        "mask = step(mask)\nimage = step(image)\nimage, mask";

private slots:
    void initTestCase() { applyTheme(false); }

    void keepsEachChainTogether() {
        const Driver app(
            {.program = {pairCode}, .inputs = {.mask = std::make_shared<InputFile>(testFile("mode_i16.png"))}});
        QVERIFY(app.card(1)->x() < app.card(3)->x() && app.card(3)->x() < app.card(0)->x() &&
                app.card(0)->x() < app.card(2)->x());
        QVERIFY(!app.card(0)->followsNeighbour() && app.card(2)->followsNeighbour());
        QVERIFY(app.card(3)->badges(Emphasis::Changed).contains("float32"));
        const auto* map = app.find<FlowMap>();
        QVERIFY(map->isVisible() && map->boxOf(3).top() < map->boxOf(2).top());
        app.clickInCode("Tensor()");
        QVERIFY(app.card(2)->isChecked());
        app.clickInCode("sor()");
        QVERIFY(app.card(3)->isChecked());
    }

    void opensAndRemovesAMask() {
        const Driver app;
        app.openWith("Open mask", testFile("mode_i16.png"));
        QCOMPARE(app.label("maskName"), "mode_i16.png");
        QVERIFY(app.find<QLabel>("maskHint")->isVisible());
        app.pasteOverAll(pairCode);
        QVERIFY(app.card(0)->badges(Emphasis::Same).contains("PIL I;16") && !app.find<QLabel>("maskHint")->isVisible());

        app.openWith("Open mask", testFile("png_cut_in_header.png"));
        QVERIFY(app.find<Notice>("fileNotice")->message().contains("png_cut_in_header.png"));
        QCOMPARE(app.label("maskName"), "mode_i16.png");
        app.click("Remove");
        QVERIFY(!app.find<QLabel>("maskName")->isVisible());
        QVERIFY(app.card(0)->badges(Emphasis::Same).contains("PIL RGB"));
    }

    void comparesABranchWithItsRealInput() {
        const Driver app({.program = {"x = Image.open(path)\na = ToTensor()(x)\nb = PILToTensor()(x)\na, b"}});
        QVERIFY(app.card(2)->badges(Emphasis::Same).contains("uint8"));
        QVERIFY(app.card(2)->followsNeighbour() && !app.card(1)->followsNeighbour());
        app.click("ToTensor");
        QCOMPARE(app.label("origin"), "from Image.open");
    }

    void reachesEveryStageOfALongPipelineFromTheMap() {
        const Driver app({.program = {QString("ToTensor(), ToPILImage(), ").repeated(10).toStdString()}});
        auto* map = app.find<FlowMap>();
        for (int stage = 0; stage <= 20; ++stage) {
            QVERIFY(QRectF(map->rect()).contains(map->boxOf(stage)));
            QTest::mouseClick(map, Qt::LeftButton, {}, map->boxOf(stage).center().toPoint());
            QVERIFY(app.card(stage)->isChecked());
            QCOMPARE(app.card(stage)->visibleRegion().boundingRect(), app.card(stage)->rect());
        }
        QCOMPARE(app.window.size(), QSize(1280, 720));
    }
};

QTEST_MAIN(ChainsTest)
#include "chains_test.moc"
