#include "tests/ui/driver.h"

#include <QListWidget>
#include <QTemporaryDir>

using namespace rangelens;
using namespace rangelens::ui;

/// Mappings, marks, the pin and the Compare page. Expected values are torchvision's.
class PictureTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    /// 9 by 9 pixels of (200, 100, 50), but the first column is (10, 20, 30).
    std::filesystem::path file_ = folder_.filePath("photo.ppm").toStdString();
    const std::string normalise_ = "ToTensor(), Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225])";

    static void press(const Driver& app, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        // Without a window manager, nothing gives the focus back after a menu.
        app.picture()->activateWindow();
        app.picture()->setFocus();
        QTRY_VERIFY(app.picture()->hasFocus());
        QTest::keyClick(app.picture(), key, modifiers);
        app.settle();
    }

    /// Near the corner of the middle pixel, where no number is drawn.
    static QColor middleColour(const Driver& app, const QString& name = "Stage") {
        PictureView* view = app.picture(name);
        const QImage image = view->grab().toImage();
        const int inset = static_cast<int>(view->zoom() * 0.42);
        return image.pixelColor(image.rect().center() - QPoint(inset, inset));
    }

    static QStringList journey(const Driver& app) {
        const auto* list = app.find<QListWidget>("journey");
        QStringList accounts;
        for (int row = 0; list->isVisible() && row < list->count(); ++row)
            accounts << list->item(row)->text();
        return accounts;
    }

    static QStringList key(const Driver& app) {
        QStringList texts;
        for (const Mark& mark : app.picture()->display()->key().marks)
            texts << mark.text.c_str();
        return texts;
    }

    static int coloursAroundTheMiddle(const Driver& app) {
        const QImage image = app.picture()->grab().toImage();
        QSet<QRgb> colours;
        for (int i = 0; i < 400; ++i)
            colours << image.pixel(image.rect().center() + QPoint(i % 20 - 10, i / 20 - 10));
        return static_cast<int>(colours.size());
    }

private slots:
    void initTestCase() {
        applyTheme(false);
        const QByteArray row = QByteArray::fromHex("0a141e") + QByteArray::fromHex("c86432").repeated(8);
        QFile file(file_);
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write("P6 9 9 255\n" + row.repeated(9)) > 0);
    }

    void showsWhatEachMappingMakesOfANormalisedTensor() {
        const Driver app({.files = {file_}, .program = {normalise_}});
        QCOMPARE(middleColour(app), QColor(200, 100, 50));
        QCOMPARE(app.label("mapping"), "Shown as RGB, normalisation undone");
        app.choose("Automatic", "As ToPILImage");
        QCOMPARE(middleColour(app), QColor(77, 184, 19));
        QVERIFY(app.label("mapping").contains("ToPILImage"));
        press(app, Qt::Key_M);
        QCOMPARE(middleColour(app), QColor(255, 0, 0));
        QVERIFY(app.label("mapping").contains("plt.imshow"));
        app.choose("As plt.imshow", "Nominal range");
        QCOMPARE(key(app), QStringList({"below range", "above range"}));
        QCOMPARE(middleColour(app), QColor(255, 40, 30));
        press(app, Qt::Key_O);
        QVERIFY(key(app).empty());
        QCOMPARE(middleColour(app), QColor(255, 0, 0));
    }

    void saysWhenToPilImageWouldRaise() {
        const Driver app({.files = {file_}, .program = {"ToTensor(), Lambda(lambda x: x.permute(1, 2, 0))"}});
        app.choose("Automatic", "As ToPILImage");
        QVERIFY(!app.picture()->display());
        QTest::mouseClick(app.card(1), Qt::LeftButton);
        QCOMPARE(middleColour(app), QColor(200, 100, 50));
    }

    void showsOneChannelInAColourMap() {
        const Driver app({.files = {file_}, .program = {normalise_}});
        app.choose("All channels", "Channel G");
        QCOMPARE(middleColour(app), QColor(100, 100, 100));
        QTest::mouseClick(app.card(0), Qt::LeftButton);
        press(app, Qt::Key_L);
        app.choose("Automatic", "Stretch");
        QCOMPARE(app.label("mapping"), "Shown as G alone, stretched over 20..100, in viridis");
        QCOMPARE(middleColour(app), QColor("#fde725"));
    }

    void marksInfinity() {
        const Driver app({.files = {file_}, .program = {"ToTensor(), Lambda(lambda x: x / 0)"}});
        QCOMPARE(key(app), QStringList({"infinite"}));
        QCOMPARE(middleColour(app), QColor(Qt::cyan));
    }

    void writesNumbersIntoLargePixelsOnly() {
        const Driver app({.files = {file_}, .program = {normalise_}});
        for (int i = 0; i < 5; ++i)
            press(app, Qt::Key_Plus);
        QVERIFY(coloursAroundTheMiddle(app) > 1);
        press(app, Qt::Key_1, Qt::ControlModifier);
        QCOMPARE(app.label("zoom"), "100%");
        for (int i = 0; i < 10; ++i)
            press(app, Qt::Key_Plus);
        QCOMPARE(coloursAroundTheMiddle(app), 1);
    }

    void drawsTheSameAfterAPanAsAfresh() {
        const Driver app;
        app.click("1:1");
        for (const Qt::Key arrow : {Qt::Key_Left, Qt::Key_Down, Qt::Key_Down})
            press(app, arrow);
        const QImage panned = app.picture()->grab().toImage();
        QVERIFY(app.picture()->middlePixel().y() > 450);
        app.picture()->setDisplay(app.picture()->display());
        QCOMPARE(app.picture()->grab().toImage(), panned);
    }

    void followsAPinWithTheArithmetic() {
        const Driver app({.files = {file_}, .program = {normalise_ + ", ToPILImage()"}});
        QTest::mouseClick(app.picture(), Qt::LeftButton);
        QCOMPARE(journey(app), QStringList({"200", "200 / 255 = 0.784", "(0.784 - 0.485) / 0.229 = 1.307",
                                            "1.307 * 255 = 333.3, wraps to 77"}));
        QTest::mouseClick(app.findVisible<QToolButton>([](auto& button) { return button.text() == "B"; }),
                          Qt::LeftButton);
        QCOMPARE(journey(app).at(1), "50 / 255 = 0.196");
        QTest::keyClick(app.find<QListWidget>("journey"), Qt::Key_Up);
        app.settle();
        QCOMPARE(app.label("stageTitle"), "Normalize");
        press(app, Qt::Key_Escape);
        QVERIFY(journey(app).empty() && !app.picture()->pin());
    }

    void followsAPinThroughFlipsResizesAndCrops() {
        const Driver app({.files = {file_}, .program = {"RandomHorizontalFlip(1), Resize(27, 0), CenterCrop(5)"}});
        QTest::mouseClick(app.card(0), Qt::LeftButton);
        press(app, Qt::Key_P);
        for (int i = 0; i < 6; ++i)
            press(app, Qt::Key_Left, Qt::ShiftModifier);
        QCOMPARE(app.picture()->pin(), QPoint(0, 4));
        QCOMPARE(journey(app), QStringList({"10", "10, unchanged", "10, unchanged", "cropped away"}));
        QTest::mouseClick(app.card(2), Qt::LeftButton);
        QCOMPARE(app.picture()->pin(), QPoint(25, 13));
        QTest::mouseClick(app.card(3), Qt::LeftButton);
        QVERIFY(!app.picture()->pin());
    }

    void highlightsTheValuesDraggedOver() {
        const Driver app({.files = {file_}, .program = {"ToTensor()"}});
        const auto dragOver = [&](const QString& channel) {
            auto* histogram = app.field<QWidget>("Histogram of channel " + channel);
            const QPoint end(histogram->width() - 2, histogram->height() / 2);
            QTest::mousePress(histogram, Qt::LeftButton, {}, histogram->rect().center() + QPoint(30, 0));
            QTest::mouseMove(histogram, end);
            QTest::mouseRelease(histogram, Qt::LeftButton, {}, end);
        };
        dragOver("R");
        QVERIFY(middleColour(app).green() > 150 && app.label("mapping").endsWith("in yellow"));
        dragOver("B");
        QCOMPARE(middleColour(app).saturation(), 0);
        QTest::mouseClick(app.card(0), Qt::LeftButton);
        QCOMPARE(middleColour(app), QColor(200, 100, 50));
    }

    void comparesTwoStages() {
        const Driver app({.files = {file_}, .program = {normalise_ + ", ToPILImage(), CenterCrop(5)"}});
        app.showPage(1);
        const auto* figures = app.find<ToneLine>("comparison");
        QVERIFY(figures->text().startsWith("The shapes differ"));
        app.pick("Stage B", "ToPILImage");
        QCOMPARE(figures->text(),
                 "243 of 243 values differ (100%). Largest difference 156, mean 78.85, root mean square 88.93.");
        QTest::keyClick(app.picture("B"), Qt::Key_Plus);
        QCOMPARE(app.picture("A")->zoom(), app.picture("B")->zoom());
        app.click("Single");
        QTest::keyPress(app.window.focusWidget(), Qt::Key_Space);
        QCOMPARE(middleColour(app, "B"), QColor(200, 100, 50));
        QTest::keyRelease(app.window.focusWidget(), Qt::Key_Space);
        QCOMPARE(middleColour(app, "B"), QColor(77, 184, 19));
        app.click("Difference");
        QVERIFY(app.picture("Difference of A and B")->display());
        app.pick("Stage A", "ToPILImage");
        QCOMPARE(figures->text(), "All 243 values are equal.");
    }
};

QTEST_MAIN(PictureTest)
#include "picture_test.moc"
