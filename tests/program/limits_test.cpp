// Each limit in docs/limits.md, at its very edge.

#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/program/run.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

#include <QScopeGuard>

using namespace rangelens;

namespace {

/// Empty if the program gives an image.
QString problemOf(const QString& code) {
    const Trace trace =
        runProgram({.code = code.toStdString(), .timeLimit = 0}, {std::make_shared<InputFile>(testData("uint8.npy"))});
    if (!trace.problem)
        return {};
    return (trace.problem->cause == Problem::Cause::Limit ? "limit: " : "") +
           QString::fromStdString(trace.problem->message);
}

bool isLimit(const QString& problem, const QString& saying) {
    return problem.startsWith("limit: ") && problem.contains(saying);
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void theEdgePassesAndMoreDoesNot_data() {
        QTest::addColumn<QString>("edge");
        QTest::addColumn<QString>("beyond");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* name, int limit, const char* message, auto program) {
            QTest::newRow(name) << QString(program(limit)) << QString(program(limit + 1)) << message;
        };
        add("bytes", 1'000'000, "longer than 1 MB", [](int n) { return QString("ToTensor()#").leftJustified(n, '-'); });
        add("brackets", 200, "nested more than 200",
            [](int n) { return QString(n, '(') + "ToTensor" + QString(n, ')') + "()"; });
        add("calls", 200, "nested more than 200",
            [](int n) { return QString("f = lambda n: f(n - 1) if n > 1 else 0\nf(%1)\nnp.load(path)").arg(n); });
        add("stages", 10'000, "10,000 stages",
            [](int n) { return QString("x = np.load(path)\nfor i in range(%1):\n  x = x[:]").arg(n - 1); });
        add("values", 0, "2^31 values",
            [](int n) { return QString("torch.from_numpy(np.load(path))[:1, :1].expand(1, 2**31 + %1)").arg(n); });
        // Each `pass` is a step, and the loop around them takes a few thousand more.
        const QString loop = "for i in range(%1):\n  " + QString("pass;").repeated(1000) + "\nnp.load(path)";
        QTest::newRow("steps") << loop.arg(995) << loop.arg(1000) << "a million steps";
    }

    void theEdgePassesAndMoreDoesNot() {
        QFETCH(QString, edge);
        QFETCH(QString, beyond);
        QFETCH(QString, message);
        QCOMPARE(problemOf(edge), "");
        const QString problem = problemOf(beyond);
        QVERIFY2(isLimit(problem, message), qPrintable(problem));
    }

    void memoryIsCountedToTheByte() {
        const auto restore = qScopeGuard([limit = memoryLimit()] { setMemoryLimit(limit); });
        constexpr Index limit = Index{1} << 30;
        const auto fits = [](Index bytes) {
            return messageOf<LimitExceeded>([&] { MemoryClaim{bytes}; }) == "nothing was thrown";
        };
        setMemoryLimit(limit);
        // Constants that earlier programs made stay in memory.
        Index room = 0;
        for (Index bit = limit; bit > 0; bit /= 2)
            room += fits(room + bit) ? bit : 0;
        QVERIFY(room <= limit && room > limit - (1 << 20));
        const MemoryClaim most(room - 4000);
        QCOMPARE(ArrayBuilder(DType::Float32, {1000}).bytes().size(), 4000);
        VERIFY_THROWS_SAYING(LimitExceeded, "--max-memory", ArrayBuilder(DType::UInt8, {4001}));
    }

    void hugeSizesAreRefusedBeforeAnyWork() {
        for (const char* code : {"Resize((2**16, 2**15 + 1))(Image.fromarray(np.load(path)))", "np.zeros((2**31 + 1,))",
                                 "np.pad(np.load(path), 2**15)", "np.tile(np.load(path), (2**15, 2**15))"})
            QVERIFY2(isLimit(problemOf(code), "2^31 values"), code);
    }

    void workInsideOneStepCounts() {
        for (const char* code :
             {"s = 'a' * 900000\n[s] * 900000", "a = dict(zip(range(9000), range(9000)))\nwhile a == a.copy():\n  pass",
              "a = [0] * 90000\nwhile True:\n  a.insert(0, 1)"})
            QVERIFY2(isLimit(problemOf(code), "a million steps"), code);
    }

    void longChainsOfObjectsLeaveTheStackAlone() {
        QCOMPARE(problemOf("f = 1\nfor i in range(100000):\n  f = lambda a=f: a\nnp.load(path)"), "");
        QVERIFY(
            isLimit(problemOf("t = ToTensor()\nfor i in range(2000):\n  t = Compose([t])"), "nested more than 200"));
    }
};

QTEST_APPLESS_MAIN(LimitsTest)
#include "limits_test.moc"
