#include "core/io/files.h"
#include "tests/fuzz/calls.h"
#include "tests/fuzz/harness.h"
#include "tests/fuzz/rounds.h"

#include <set>

using namespace rangelens;

namespace {

std::string mutated(std::string input, const std::vector<std::string>& words, std::mt19937& random) {
    const std::size_t at = random() % input.size();
    const std::size_t count = random() % 4;
    switch (random() % 4) {
    case 0: return input.erase(at, 1 + count);
    case 1: return input.replace(at, count, anyOf(words, random));
    case 2: return input.replace(at, 1, 1, static_cast<char>(random()));
    default: return input.replace(at, 1, 1, static_cast<char>(input[at] + (count < 2 ? 1 : -1)));
    }
}

} // namespace

class InputsTest : public QObject {
    Q_OBJECT

private slots:
    void formerFaultsGetTheirAnswer_data() {
        QTest::addColumn<QString>("answer");
        QFile answers(QString::fromStdString(sourcePath("tests/fuzz/answers.txt")));
        QVERIFY(answers.open(QIODevice::ReadOnly));
        std::size_t count = 0;
        for (; !answers.atEnd(); ++count) {
            const QString line = answers.readLine().trimmed();
            QTest::newRow(qPrintable(line.section(' ', 0, 0))) << line.section(' ', 1);
        }
        QCOMPARE(count, filesIn(sourcePath("tests/fuzz/faults")).size());
    }

    void formerFaultsGetTheirAnswer() {
        QFETCH(QString, answer);
        const std::string name = QTest::currentDataTag();
        const auto target = std::ranges::find(fuzzTargets(), name.substr(0, name.find('-')), &FuzzTarget::name);
        QVERIFY(target != fuzzTargets().end());
        const QString outcome = exercised(**target, readText(sourcePath("tests/fuzz/faults") / name));
        QVERIFY2(outcome.contains(answer), qPrintable(outcome));
    }

    void mutantsEndInAValueOrAMessage_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; const FuzzTarget* target : fuzzTargets())
            QTest::newRow(std::string(target->name).c_str()) << index++;
    }

    void mutantsEndInAValueOrAMessage() {
        QFETCH(int, index);
        const FuzzTarget& target = *fuzzTargets()[index];
        const std::vector<std::string> seeds = target.seeds();
        const std::vector<std::string> words = target.words();
        const unsigned mutants = lastSeed() * (&target == &lessonTarget ? 10 : 100);
        std::set<QString> outcomes;
        for (unsigned seed = 1; seed <= mutants; ++seed) {
            std::mt19937 random(seed);
            const std::string& input = anyOf(seeds, random);
            outcomes.insert(exercised(target, mutated(input, words, random)));
        }
        QVERIFY(!outcomes.contains(QString()));
        QVERIFY2(outcomes.size() >= 4, "the mutants all stop at the same check");
    }

    void aLessonWithAnEndlessKeyIsRefused() {
        const QString outcome = exercised(lessonTarget, QByteArray("a.").repeated(500'000).toStdString() + "a = 1");
        QVERIFY2(outcome.contains("too long"), qPrintable(outcome));
    }

    void manyItemsUnderALongKeyAreRefused() {
        const std::string key = std::string("X\0\0\1\0", 5) + std::string(1 << 16, 'k');
        const QString outcome =
            exercised(torchTarget, "\n== a/data.pkl\n}" + key + '(' + std::string(2000, 'N') + "ts.");
        QVERIFY2(outcome.contains("names of its items are too long"), qPrintable(outcome));
    }
};

QTEST_APPLESS_MAIN(InputsTest)
#include "inputs_test.moc"
