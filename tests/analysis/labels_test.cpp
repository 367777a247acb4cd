#include "core/analysis/alignment.h"
#include "core/analysis/labels/labels.h"
#include "core/report/tables.h"
#include "tests/support/files.h"

#include <QTest>

#include <set>

namespace rangelens {
namespace {

using Numbers = std::vector<double>;

Trace maskTrace(const char* file, const std::string& code) {
    return runProgram({code}, {std::make_shared<InputFile>(testData(file)), nullptr, Role::Mask});
}

LabelTable lastTable(const char* file, const std::string& code) {
    return *labelTablesOf(maskTrace(file, code)).back();
}

} // namespace

class LabelsTest : public QObject {
    Q_OBJECT

private slots:
    void keepsAClassAndItsColourThroughScaling() {
        const LabelTable before = lastTable("mask_void.png", "");
        const LabelTable after = lastTable("mask_void.png", "ToTensor()");
        const Label* box = after.find(15.0F / 255);
        QVERIFY(box != nullptr);
        QCOMPARE(box->pixels, 22 * 31);
        QCOMPARE(box->sources, Numbers{15});
        QCOMPARE(box->colour, before.colourOf(15));
        QVERIFY(box->colour != before.colourOf(7));
    }

    void marksMergedInventedAndVanishedLabels() {
        QCOMPARE(lastTable("mask_16.png", "np.array(Image.open(path)).astype(np.uint8)").find(1)->sources,
                 (Numbers{1, 257}));
        const LabelTable blended = lastTable("mask_ids.png", "Resize(40)");
        QVERIFY(blended.find(3)->isInvented);
        QCOMPARE(blended.colourOf(3), inventedColour);
        QCOMPARE(lastTable("mask_ids.png", "np.array(Image.open(path))[50:]").vanished(), (Numbers{1, 4}));
    }

    void followsClassesIntoABlankArray() {
        const LabelTable table =
            lastTable("mask_ids.png",
                      "m = np.array(Image.open(path))\nids = np.zeros_like(m)\nids[m == 1] = 5\nids[m == 4] = 6\nids");
        QCOMPARE(table.find(0)->sources, (Numbers{0, 2}));
        QCOMPARE(table.find(6)->sources, Numbers{4});
    }

    void readsColoursPalettesAndOneHotCodes() {
        const LabelTable colours = lastTable("mask_colours.png", "cv2.imread(path)");
        QCOMPARE(colours.map.textOf(colours.labels.back().value), "(128, 128, 64)");
        QCOMPARE(lastTable("mask_palette.png", "").colourOf(2), (Rgba{0, 128, 0, 255}));
        QCOMPARE(lastTable("mask_ids.png", "cv2.imread(path)").find(2)->pixels, 22 * 31);
        const LabelTable hot = lastTable("mask_ids.png", "F.one_hot(torch.tensor(np.array(Image.open(path))).long())");
        QCOMPARE(hot.map.coding, LabelCoding::OneHot);
        QCOMPARE(hot.find(2)->pixels, 22 * 31);
    }

    void tellsApartTheFloatsThatAClassIsRoundedTo() {
        const std::string code = "Resize(45)(torch.from_numpy(np.array(Image.open(path))).float()[None] * 3)";
        const Review review({code}, {std::make_shared<InputFile>(testData("mask_void.png")), nullptr, Role::Mask}, {});
        const LabelTable& table = *review.labels.back();
        std::set<std::string> texts;
        Index values = 0;
        for (const Label& label : table.labels) {
            if (label.sources == Numbers{15}) {
                texts.insert(table.textOf(label));
                ++values;
            }
        }
        QCOMPARE(values, 5);
        QCOMPARE(std::ssize(texts), values);
        QVERIFY(QString::fromStdString(toTables(review)).contains(QString("15 (as %1 near-equal values)").arg(values)));
    }

    void tellsHowAMaskHasMoved() {
        const auto verdictOf = [](const std::string& code) {
            const Trace trace = maskTrace("mask_ids.png", code);
            const Value& file = trace.stages.front().value;
            return alignmentOf(file, file, trace.stages.back().value, file).verdict;
        };
        QCOMPARE(verdictOf("PILToTensor()"), Alignment::Verdict::Aligned);
        QCOMPARE(verdictOf("RandomHorizontalFlip(1)"), Alignment::Verdict::Mirrored);
        QCOMPARE(verdictOf("Image.open(path).rotate(5)"), Alignment::Verdict::Turned);
        QCOMPARE(verdictOf("Image.open(path).crop((2, 0, 98, 64))"), Alignment::Verdict::Shifted);
        QCOMPARE(verdictOf("CenterCrop(8)"), Alignment::Verdict::SizesDiffer);
    }
};

} // namespace rangelens

QTEST_APPLESS_MAIN(rangelens::LabelsTest)
#include "labels_test.moc"
