#include "core/array/serial.h"
#include "core/io/bytes.h"
#include "tests/fuzz/calls.h"
#include "tests/fuzz/harness.h"
#include "tests/fuzz/rounds.h"

#include <future>

using namespace rangelens;

namespace {

Trace traceOn(const std::string& file, const std::string& code) {
    return runProgram({code}, {fileHolding(smallFiles().at(file))});
}

const Array& resultOf(const Trace& trace) {
    return trace.stages[trace.result().value()].value.array;
}

/// The result's bytes in C order, or the problem.
std::string contentOf(const Trace& trace) {
    if (trace.problem)
        return trace.problem->describe();
    const Array values = resultOf(trace).contiguous();
    return std::string(asText(std::span(values.data<std::byte>(), values.size() * byteSize(values.dtype()))));
}

} // namespace

class OperationsTest : public QObject {
    Q_OBJECT

private slots:
    void everyCallEndsInAValueOrAMessage() {
        for (unsigned seed = 1; seed <= lastSeed(); ++seed) {
            const std::vector<std::string> calls = callsOfEveryOperation(seed);
            const auto values = std::ranges::count_if(
                calls, [](const std::string& call) { return !exercised(programTarget, call).startsWith("line "); });
            QVERIFY2(values > std::ssize(calls) / 5, "too few calls get past the checks of their arguments");
        }
    }

    /// An array of one axis is never put on a table.
    void aTableGivesWhatThePixelsGive() {
        const std::vector<std::string> files = splitAt("uint8_3ch int8_3ch uint16_1ch int16_1ch", " ");
        const std::vector<std::string> steps = splitAt(
            "x + 100|x * 3|x - 7.5|x / 255|x // 3|x % 7|100 - x|x * x|abs(x)|np.clip(x, 3, 90)|np.round(x * 0.3)|"
            "np.where(x > 50, x, 2)|np.maximum(x, 9)|x.astype(np.uint8)|x.astype(np.int16)|x.astype(np.float32)",
            "|");
        for (unsigned seed = 1; seed <= 40 * lastSeed(); ++seed) {
            std::mt19937 random(seed);
            const std::string file = anyOf(files, random) + ".npy";
            std::string code;
            for (int step = 0; step < 4; ++step)
                code += "\nx = " + anyOf(steps, random);
            const Trace tabled = traceOn(file, "x = np.load(path)[::-1]" + code);
            const Trace plain = traceOn(file, "x = np.load(path)[::-1].reshape(-1)" + code);
            QVERIFY2(!plain.problem && !resultOf(plain).isTabled(), code.c_str());
            QVERIFY2(contentOf(tabled) == contentOf(plain), (file + code).c_str());
        }
        QVERIFY(resultOf(traceOn("uint8_3ch.npy", "np.load(path)[::-1] / 255")).isTabled());
    }

    void theNumberOfThreadsChangesNothing() {
        const std::string large = "x = Image.open(path).resize((512, 300), Image.BICUBIC)\n"
                                  "a = np.array(x).astype(np.float32) / 7\nt = torch.from_numpy(a).permute(2, 0, 1)\n";
        for (const std::string& code :
             splitAt("x|x.rotate(20, Image.BILINEAR)|x.convert('HSV')|a - a.mean()|a - a.mean(axis=(0, 1))|a / a.std()|"
                     "t - t.sum()|t / t.amax()|Resize(200)(t)|Grayscale()(t)|np.pad(a, 2, mode='reflect')|"
                     "cv2.resize(a, (400, 400))|a - np.percentile(a, 99)|np.where(a > 9, a, a[::-1])",
                     "|")) {
            const auto alone = [&] {
                workSeriallyOnThisThread();
                return contentOf(traceOn("paste_photo.png", large + code));
            };
            const Trace trace = traceOn("paste_photo.png", large + code);
            QVERIFY2(!trace.problem, contentOf(trace).c_str());
            QVERIFY2(contentOf(trace) == std::async(std::launch::async, alone).get(), code.c_str());
        }
    }
};

QTEST_APPLESS_MAIN(OperationsTest)
#include "operations_test.moc"
