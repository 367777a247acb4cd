// What a review covers beyond one run, and how it owns up to the rest.

#include "core/analysis/labels/role.h"
#include "core/analysis/round_trip.h"
#include "core/array/arithmetic.h"
#include "core/io/arrays/npy_writer.h"
#include "core/report/markdown.h"
#include "core/report/tables.h"
#include "tests/findings/support.h"

#include <QTest>

using namespace rangelens;

namespace {

const Subject photo{"paste_photo.png"};
const Subject mask{"paste_mask.png", Role::Mask};
const Subject pair{"paste_photo.png", Role::Image, "paste_mask.png"};

Inputs inputsOf(const std::filesystem::path& path, Role role = Role::Image) {
    return {.file = std::make_shared<InputFile>(path), .role = role};
}

Array drawn(const Shape& shape, DType dtype, const std::function<Index(Index plane, Index y, Index x)>& valueAt) {
    const Index width = shape.back();
    const Index height = shape[shape.size() - 2];
    std::vector<double> values(elementCount(shape));
    for (Index i = 0; i < std::ssize(values); ++i)
        values[i] = static_cast<double>(valueAt(i / width / height, i / width % height, i % width));
    return cast(Array::of(values, shape), dtype);
}

bool saysNoFindings(const Review& review) {
    return toTables(review).contains("No findings") || toMarkdown(review, "a").contains("None.");
}

} // namespace

class CoverageTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;

    Inputs saved(const Array& array, Role role = Role::Image) const {
        // The scratch folder's random name could suggest masks.
        std::filesystem::create_directory(folder_.path() / "0");
        writeNpy(folder_.path() / "0/0.npy", array);
        return inputsOf(folder_.path() / "0/0.npy", role);
    }

private slots:
    void countsTheDrawsThatShowAFinding() {
        // Python's random.Random(seed).random() is below 0.3 for the seeds 1, 3, 4, 8, 13 and 14 of 0 to 15.
        const Review review = pair.review("x, y = Image.open(path), Image.open(mask_path)\n"
                                          "if random.random() < 0.3:\n    x = TF.vflip(x)\nx, y");
        QCOMPARE(idsOf(review), "pair-misaligned");
        const Finding& finding = review.findings.front();
        QCOMPARE((std::array<Index, 3>{finding.count, finding.of, static_cast<Index>(finding.seed)}),
                 (std::array<Index, 3>{6, 16, 1}));
        QCOMPARE(review.trace.stages.size(), 2);
        QVERIFY(!finding.fix || pair.review(finding.fix->code).findings.empty());
    }

    void oneLuckyDrawIsANote() {
        const Inputs inputs{std::make_shared<InputFile>(testData(pair.file)),
                            std::make_shared<InputFile>(testData(pair.mask))};
        const Review review(
            {.code = "f = RandomHorizontalFlip(0.1)\nf(Image.open(path)), f(Image.open(mask_path))", .draws = 1},
            inputs, {});
        QCOMPARE(idsOf(review, true), "pair-misaligned");
    }

    void aLaterDrawThatRaisesIsAFindingAndOneThatStopsIsUnchecked() {
        const std::string start = "x = Image.open(path)\nif random.random() < 0.3:\n    x = ";
        QCOMPARE(idsOf(photo.review(start + "x.numpy()\nx")), "raises");
        const Review stopped = photo.review(start + "GaussianBlur(3)(x)\nx");
        QVERIFY(stopped.findings.empty() && !stopped.trace.problem && !saysNoFindings(stopped));
        QVERIFY(stopped.unchecked.at(0).why.contains("GaussianBlur"));
    }

    void checksEveryPipeline() {
        const Review review =
            photo.review("train = Compose([ToTensor(), lambda x: x / 255])\nval = Compose([ToTensor()])");
        QCOMPARE(idsOf(review), "scaled-twice");
        QCOMPARE(review.findings[0].pipeline, "train");
        QVERIFY(!review.findings[0].fix.value().code.contains("255"));

        const std::string both = "mask_tf = Compose([ToTensor()])\nimage_tf = Compose([ToTensor()])";
        QCOMPARE(idsOf(pair.review(both)), "labels-scaled");
        QVERIFY(photo.review(both).unchecked.at(0).why.contains("no mask was given"));
    }

    void anUnsupportedStepHidesNoFaultBeforeIt() {
        const Review review = mask.review("ToTensor(), GaussianBlur(3)");
        QCOMPARE(review.findings.at(0).id, "labels-scaled");
        QCOMPARE(review.trace.problem.value().cause, Problem::Cause::Unsupported);
        QVERIFY(!review.unchecked.empty());
    }

    void saysNoFindingsOnlyOfWhatItChecked() {
        QVERIFY(saysNoFindings(photo.review("ToTensor()")));
        for (const char* code : {"x = ToTensor()(Image.open(path))\n[x + 0 for _ in range(70)]",
                                 "class D:\n  def __init__(self, transform=None):\n    self.transform = transform\n"
                                 "  def __getitem__(self, i):\n    x = Image.open(path)\n"
                                 "    return self.transform(x) if self.transform else x"}) {
            const Review review = photo.review(code);
            QVERIFY2(review.findings.empty() && !review.unchecked.empty() && !saysNoFindings(review), code);
        }
    }

    void checksAMaskThatTheCodeNeverOpens() {
        QCOMPARE(idsOf(pair.review("ToTensor()(Image.open(path).resize((8, 8)))")), "");
        QCOMPARE(idsOf(Subject{photo.file, Role::Image, "blank.png"}.review("ToTensor()")), "pair-misaligned");
        QCOMPARE(idsOf(Subject{photo.file, Role::Image, pair.mask, {2}}.review("ToTensor()")), "labels-out-of-range");
    }

    void whatTheLoaderLeavesOutIsAFindingAndNotLossless() {
        for (const auto& [file, id] : {std::pair{"png_type2_16bit.png", "precision-lost"},
                                       {"tiff_rgb16.tif", "precision-lost"},
                                       {"tiff_pages.tif", "pages-ignored"}}) {
            for (const char* code : {"Image.open(path)", "cv2.imread(path)"})
                QCOMPARE(idsOf(Subject{file}.review(code)), id);
            QCOMPARE(checkRoundTrip({}, inputsOf(testData(file))).verdict, Verdict::Lossy);
        }
        QCOMPARE(idsOf(Subject{"png_type2_16bit.png"}.review("cv2.imread(path, -1)")), "");
    }

    void tellsAStackOfMasksFromChannels() {
        const auto axesOf = [&](const Array& array) {
            return runProgram({}, saved(array, Role::Mask)).stages.at(0).value.meaning.axes;
        };
        for (const Index planes : {2, 3, 4, 9}) {
            const Shape shape = {planes, 20, 30};
            QCOMPARE(axesOf(drawn(shape, DType::UInt8, [](Index n, Index y, Index x) { return (x + n + y / 9) / 6; })),
                     "NHW");
            QCOMPARE(axesOf(drawn(shape, DType::UInt8, [&](Index n, Index, Index x) { return x / 3 % planes == n; })),
                     "CHW");
        }
        QCOMPARE(
            axesOf(drawn({3, 20, 30}, DType::UInt8, [](Index n, Index, Index x) { return (x / 6 >> n & 1) * 128; })),
            "CHW");
    }

    void guessesTheRoleOrOwnsUpToDoubt() {
        const auto guessFor = [&](DType dtype, const std::function<Index(Index, Index, Index)>& valueAt) {
            Inputs inputs = saved(drawn({200, 200}, dtype, valueAt));
            guessRoleOf(inputs);
            return inputs;
        };
        const Inputs cells = guessFor(DType::UInt16, [](Index, Index y, Index x) {
            return x % 10 < 3 || y % 10 < 3 ? 0 : 1 + y / 10 * 20 + x / 10;
        });
        QVERIFY(cells.role == Role::Mask && !cells.isRoleInDoubt);
        QCOMPARE(guessFor(DType::UInt8, [](Index, Index y, Index x) { return (x + y) / 16; }).role, Role::Image);
        QCOMPARE(guessFor(DType::UInt8, [](Index, Index, Index x) { return x % 40 < 3 ? x / 40 % 2 * 128 : 255; }).role,
                 Role::Image);

        const Inputs blots = guessFor(DType::UInt8, [](Index, Index, Index x) { return x < 80 ? x / 40 * 7 : 255; });
        const Review review({"ToTensor()"}, blots, {});
        QCOMPARE(review.findings.at(0).severity, Severity::Warning);
        QCOMPARE(review.unchecked.at(0).id, "role");
    }

    void opensThePictureInAContainer() {
        QCOMPARE(InputFile(testData("npz_scalar_first.npz")).defaultEntry(), "['image']");
        QCOMPARE(runProgram({}, inputsOf(testData("torch_beside_objects.pt"))).stages.at(0).value.shape(),
                 (Shape{3, 5, 6}));
        QVERIFY(Subject{"torch_tv_image.pt"}
                    .review("torch.load(path)")
                    .trace.problem.value()
                    .message.contains("weights_only"));
    }
};

QTEST_APPLESS_MAIN(CoverageTest)
#include "coverage_test.moc"
