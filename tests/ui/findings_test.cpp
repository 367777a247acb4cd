#include "tests/ui/driver.h"
#include "ui/findings/finding_card.h"
#include "ui/widgets/controls.h"

#include <QTextDocumentFragment>

using namespace rangelens;
using namespace rangelens::ui;

class FindingsTest : public QObject {
    Q_OBJECT

    static constexpr const char* scaledTwice =
        "# größe 😀\nx = ToTensor()(Image.open(path))\nx = x / 255\nx = x.flip(2)\n";

private slots:
    void initTestCase() { applyTheme(false); }

    void isCalmAboutCorrectCodeButNotAboutUnfinishedCode() {
        const Driver app;
        QCOMPARE(app.find<ToneLine>("findingsVerdict")->text(), "Nothing found on this input.");
        app.type("(");
        QVERIFY(app.find<ToneLine>("findingsVerdict")->text().contains("incomplete"));
    }

    void goesToTheDrawThatShowsAFinding() {
        const Driver app({.program = {"x = ToTensor()(Image.open(path))\nx / 255 if random.random() < 0.3 else x"}});
        QVERIFY(app.editor()->signAt(2) == Tone::Error && app.titles().size() == 2);
        app.click("Show");
        QCOMPARE(app.card(2)->severity(), Severity::Error);
    }

    void saysWhatWasNotChecked() {
        const Driver app({.program = {"x = Image.open(path)\nx.quantize() if random.random() < 0.3 else x"}});
        QVERIFY(app.find<ToneLine>("unchecked")->isVisible() && !app.find<ToneLine>("findingsVerdict")->isVisible());
    }

    void marksTheLineAndTheCard() {
        const Driver app({.program = {scaledTwice}});
        QCOMPARE(app.find<FindingCard>()->finding().id, "scaled-twice");
        QVERIFY(app.editor()->signAt(3) == Tone::Error && !app.editor()->signAt(2));
        QVERIFY(app.card(2)->severity() == Severity::Error && !app.card(1)->severity());
        QTRY_COMPARE(app.button("Apply fix")->visibleRegion().boundingRect(), app.button("Apply fix")->rect());
        QCOMPARE(app.window.size(), QSize(1280, 720));
    }

    void appliesAFixAndUndoesIt() {
        const Driver app({.program = {scaledTwice}});
        QCOMPARE(app.find<QFrame>("removedLine")->accessibleName(), "x = x / 255");
        app.click("Apply fix");
        QVERIFY(app.editor()->code().starts_with("# größe 😀\nx = ToTensor()") &&
                app.editor()->code().ends_with("flip(2)\n"));
        QVERIFY(!app.editor()->toPlainText().contains("255") && !app.editor()->signAt(3));
        QVERIFY(app.find<ToneLine>("findingsVerdict")->isVisible());
        app.click("Undo");
        QCOMPARE(app.editor()->code(), scaledTwice);
        QVERIFY(!app.find<ToneLine>("appliedFix")->isVisible() && app.button("Apply fix")->isEnabled());
    }

    void refusesAFixForCodeThatHasChanged() {
        const Driver app({.program = {scaledTwice}});
        QAbstractButton* apply = app.button("Apply fix");
        QTest::keyClick(app.editor(), ' ');
        QVERIFY(!apply->isEnabled());
        app.settle();
    }

    void showsTheAffectedPixelsFromAnyPage() {
        const Driver app({.program = {"x = np.array(Image.open(path))\nx = x + 120\nx = x.copy()"}});
        const QColor plain = app.centreColour();
        app.showPage(2);
        app.click("Show");
        QVERIFY(app.card(2)->isChecked() && app.label("mapping").endsWith("affected pixels in yellow"));
        // The middle pixel is (113, 110, 155), so its blue wraps.
        QVERIFY(app.centreColour().red() > 200 && app.centreColour() != plain);
        app.click("Show");
        QCOMPARE(app.centreColour(), plain);
        app.click("Show");
        app.click("Image.open");
        QVERIFY(!app.button("Show")->isChecked() && !app.label("mapping").contains("affected"));
    }

    void foldsConsequencesUnderTheirCause() {
        FindingCard card({.id = "cause", .severity = Severity::Error, .consequences = {{.id = "effect"}}});
        card.show();
        QVERIFY(!card.findChild<FindingCard*>()->isVisible());
        for (QToolButton* button : card.findChildren<QToolButton*>())
            if (button->text().endsWith("1 consequence"))
                QTest::mouseClick(button, Qt::LeftButton);
        QVERIFY(card.findChild<FindingCard*>()->isVisible());
    }

    void takesNothingButBackticksForMarkup() {
        const FindingCard card({.message = "<b>a & b</b> in `x < 1` and ` alone"});
        QCOMPARE(QTextDocumentFragment::fromHtml(card.findChild<QLabel*>("message")->text()).toPlainText(),
                 "<b>a & b</b> in x < 1 and ` alone");
    }
};

QTEST_MAIN(FindingsTest)
#include "findings_test.moc"
