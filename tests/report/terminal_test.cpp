#include "core/report/terminal.h"

#include <QTest>

using namespace rangelens;

class TerminalTest : public QObject {
    Q_OBJECT

private slots:
    void columnsAlignByCharactersAndEmptyOnesGo() {
        QCOMPARE(layOutTable({{"Shape", "NaN", "Max"}, {"3×4×50", "", "7"}, {"2", "", "1000"}}, "lrr"),
                 "Shape    Max\n"
                 "3×4×50     7\n"
                 "2       1000\n");
    }

    void codeFitsOnOneLine() {
        QCOMPARE(onOneLine("Normalize(\r\n\t  mean)\x1b[2J"), "Normalize( mean) [2J");
        QCOMPARE(onOneLine("图图图图图", 3), "图图…");
        QCOMPARE(onOneLine("图图图", 3), "图图图");
    }

    void paragraphsBreakBetweenWords() {
        const std::string word(40, 'a');
        QCOMPARE(layOutParagraph(word + " b " + word, "- "), "- " + word + " b\n  " + word + "\n");
    }
};

QTEST_APPLESS_MAIN(TerminalTest)
#include "terminal_test.moc"
