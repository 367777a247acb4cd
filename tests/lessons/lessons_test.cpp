#include "core/array/error.h"
#include "core/io/files.h"
#include "core/lessons/tutor.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

using namespace rangelens;

namespace {

/// The example in the manual, which is also a stored file of format 1.
QString exampleLesson() {
    return QString::fromStdString(readText(testData("../../../docs/lessons.md")))
        .section("```toml\n", 1)
        .section("```", 0, 0);
}

Inputs sampleInputs(const Lesson& lesson) {
    return {std::make_shared<InputFile>(testData("../../../resources/samples/" + lesson.file)), nullptr, lesson.role};
}

PreparedLesson prepared(const QString& text) {
    const Lesson lesson = parseLesson(text.toStdString(), "own.toml");
    return prepareLesson(lesson, sampleInputs(lesson));
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private slots:
    void theManualsExampleWorksAsPeopleSaveIt() {
        const PreparedLesson example = prepared(QChar(0xfeff) + exampleLesson().replace("\n", "\r\n"));
        QCOMPARE(example.rightChoice, 1);
        QCOMPARE(example.lesson.prediction.explanation, "`/` always gives floats. The maximum is now 127.5.");
        const Inputs inputs = sampleInputs(example.lesson);
        QVERIFY(checkTask(example.lesson, "np.array(Image.open(path)) >> 1", inputs).isSolved);
        QVERIFY(!checkTask(example.lesson, "Image.open(path)", inputs).isSolved);
        QVERIFY(checkTask(example.lesson, "np.array(", inputs).problem.starts_with("line 1"));
    }

    void aFaultyLessonSaysWhy() {
        for (const auto& [from, to, words] : {std::tuple{"format = 1", "format = 2", "newer"},
                                              {"title = \"Halving\"", "title = Halving", "own.toml: line 2"},
                                              {"solution =", "answer =", "task.solution"},
                                              {"== np.float64", "== np.float32", "but 0 are"},
                                              {"// 2", "// 3", "solution does not pass"},
                                              {"{{ result.max() }}", "{{ nonsense }}", "`nonsense` is not defined"}}) {
            const QString text = exampleLesson().replace(from, to);
            VERIFY_THROWS_SAYING(Refusal, words, prepared(text));
        }
    }

    /// The verdicts are those of the real libraries, which the tests of the round trip establish mode by mode.
    void theTableOfModesIsComputed() {
        const auto table =
            prepared(readText(testData("../../../resources/lessons/5-round-trip.toml")).c_str()).lesson.table;
        std::map<std::string, std::string> verdicts;
        for (const auto& row : table)
            verdicts[row[0]] = row[1];
        QCOMPARE(verdicts["RGB"], "lossless, as RGB");
        QCOMPARE(verdicts["P"], "reinterpreted, as L");
        QCOMPARE(verdicts["CMYK"], "reinterpreted, as RGBA");
        QCOMPARE(verdicts["I;16"], "lossless, as I;16");
        QCOMPARE(verdicts["I;16B"], "lossy, as L");
        QCOMPARE(verdicts["F"], "lossy, as L");
    }
};

QTEST_APPLESS_MAIN(LessonsTest)
#include "lessons_test.moc"
