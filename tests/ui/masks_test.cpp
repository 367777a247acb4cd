#include "core/io/arrays/npy_writer.h"
#include "tests/ui/driver.h"
#include "ui/findings/finding_card.h"
#include "ui/model/sources.h"

#include <QTemporaryDir>

#include <numeric>

using namespace rangelens;
using namespace rangelens::ui;

/// The counts of the sample's classes are those of `np.bincount`.
class MasksTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    static inline const QColor water{"#3d9be9"};

    static QAbstractItemView* table(const Driver& app) { return app.find<QAbstractItemView>("labels"); }
    static QString row(const Driver& app, int index) { return table(app)->model()->index(index, 0).data().toString(); }

    /// Low in the middle, where the sample has water.
    static QColor lakeColour(const Driver& app) {
        const QImage image = app.picture()->grab().toImage();
        return image.pixelColor(image.width() * 5 / 8, image.height() * 4 / 5);
    }

    static WindowOptions pairWith(const std::string& steps) {
        return {.program = {"image = Image.open(path)\nmask = Image.open(mask_path)\n" + steps + "\nimage, mask"},
                .inputs = {.mask = sampleFile("lake_labels.png")}};
    }

    std::filesystem::path saved(const char* name, const Array& array) const {
        std::filesystem::path path = pathOf(folder_.filePath(name));
        writeNpy(path, array);
        return path;
    }

private slots:
    void initTestCase() { applyTheme(false); }

    void guessesTheRoleUntilItIsChosen() {
        const std::filesystem::path path = pathOf(folder_.filePath("scene.png"));
        QVERIFY(QFile::copy(":/samples/lake_labels.png", path.c_str()));
        const Driver app({.files = {path}});
        QVERIFY(app.button("Mask")->isChecked() && app.find<QLabel>("roleGuess")->isVisible() &&
                app.hasField("Classes"));
        QTest::mouseClick(app.findVisible<QToolButton>([](const auto& button) { return button.text() == "Image"; }),
                          Qt::LeftButton);
        app.settle();
        QVERIFY(!app.find<QLabel>("roleGuess")->isVisible() && !app.hasField("Classes") && !table(app)->isVisible());
        const Driver told({.files = {path}, .role = Role::Image});
        QVERIFY(!told.button("Mask")->isChecked() && !told.find<QLabel>("roleGuess")->isVisible());
    }

    void keepsAClassColourAfterScalingAndIsolatesIt() {
        const Driver app;
        app.choose("Samples", "Its label mask");
        QCOMPARE(lakeColour(app), water);
        QVERIFY2(row(app, 3).startsWith("3 became 0.0118: 227,253 pixels"), qPrintable(row(app, 3)));
        QTest::mouseClick(table(app)->viewport(), Qt::LeftButton, {},
                          table(app)->visualRect(table(app)->model()->index(1, 0)).center());
        QVERIFY(lakeColour(app) != water);
        app.click("Image.open");
        QVERIFY(lakeColour(app) != water);
        app.click("Show all");
        QCOMPARE(lakeColour(app), water);
    }

    void namesMergedVanishedAndInventedLabels() {
        const Driver app;
        app.choose("Samples", "Its label mask");
        app.pasteOverAll("ToTensor()(Image.open(path)).long()");
        QVERIFY(row(app, 0).startsWith("0, 1, 2, 3, 4, 5 merged into 0: 691,200 pixels"));
        app.pasteOverAll("np.array(Image.open(path))[:4, 500:504]");
        QCOMPARE(app.label("labelSummary"), "6 classes, 5 vanished");
        QVERIFY(row(app, 1).startsWith("1 vanished"));
        app.pasteOverAll("Resize(100)(PILToTensor()(Image.open(path)).float())");
        // Rounding leaves a class with a few neighbouring floats, which are listed before the blends.
        QVERIFY(!row(app, 6).contains("invented") && row(app, 100).contains("invented"));
        QVERIFY(app.label("mapping").contains("magenta"));
    }

    void listsThousandsOfInstancesAndColourCodedClasses() {
        std::vector<double> ids(4096);
        std::iota(ids.begin(), ids.end(), 1000);
        const Driver instances({.files = {saved("ids.npy", Array::of(ids, {64, 64}, DType::UInt16))},
                                .program = {"np.load(path)"},
                                .role = Role::Mask});
        QCOMPARE(instances.label("labelSummary"), "4,096 classes");
        QVERIFY(row(instances, 4095).startsWith("5095: 1 pixel"));
        const Array colours =
            Array::of(std::vector<double>{128, 64, 0}, {1, 1, 3}, DType::UInt8).broadcastTo({8, 8, 3});
        const Driver coded({.files = {saved("colours.npy", colours)}, .role = Role::Mask});
        QVERIFY(row(coded, 0).startsWith("(128, 64, 0)"));
        QCOMPARE(coded.centreColour(), QColor(128, 64, 0));
    }

    void overlaysAMaskThatTheCodeNeverOpens() {
        const Driver app({.inputs = {.mask = sampleFile("lake_labels.png")}});
        QCOMPARE(app.titles().size(), 4);
        QVERIFY(app.card(2)->isChecked() && app.find<ToneLine>("alignment")->text().startsWith("Aligned"));
        const QColor filled = lakeColour(app);
        app.click("Off");
        const QColor photo = lakeColour(app);
        QVERIFY(std::abs(filled.blue() - (photo.blue() + water.blue()) / 2) <= 3);
        const QImage plain = app.picture()->grab().toImage();
        app.click("Outline");
        QCOMPARE(lakeColour(app), photo);
        QVERIFY(app.picture()->grab().toImage() != plain);
    }

    void saysWhetherThePairIsAligned() {
        const auto statement = [](const Driver& app) { return app.find<ToneLine>("alignment")->text(); };
        const Driver app(pairWith("image = ImageOps.mirror(image)"));
        QVERIFY(statement(app).startsWith("Not aligned") && statement(app).endsWith("mirrored"));
        app.click("Image.open");
        QVERIFY(statement(app).startsWith("Aligned"));
        const Driver reordered(
            pairWith("image = CenterCrop(99)(ToTensor()(image))\nmask = PILToTensor()(CenterCrop(99)(mask))"));
        for (const QString& title : reordered.titles()) {
            reordered.click(title);
            QVERIFY2(statement(reordered).startsWith("Aligned with"), qPrintable(title));
        }
    }

    void catchesAndFixesTheSamplesBug() {
        const Driver app;
        app.choose("Samples", "The photo with its mask");
        QCOMPARE(app.find<FindingCard>()->finding().id, "labels-scaled");
        app.click("Apply fix");
        QVERIFY(app.find<ToneLine>("findingsVerdict")->isVisible());
        QTest::keyClicks(app.field("Classes"), "5");
        app.settle();
        QCOMPARE(app.find<FindingCard>()->finding().id, "labels-out-of-range");
    }
};

QTEST_MAIN(MasksTest)
#include "masks_test.moc"
