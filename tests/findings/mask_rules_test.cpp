#include "tests/findings/support.h"

#include <QRegularExpression>

namespace rangelens {
namespace {

/// In a case's code, `M` is the opened mask and `A` its ndarray. With `PHOTO` in it, the mask belongs to an image.
struct MaskCase {
    const char* name;
    const char* code;
    /// The labels of the result, after the fix if there is a finding. Null where no fix is expected.
    const char* labels = nullptr;
    Expectations expectations = {};

    bool isPair() const { return QString(code).contains("PHOTO"); }

    Review review(const std::string& program) const {
        const std::string file = std::string("mask_") + name + (QString(name).contains('.') ? "" : ".png");
        return (isPair() ? Subject{"mask_photo.png", Role::Image, file.c_str(), expectations}
                         : Subject{file.c_str(), Role::Mask, nullptr, expectations})
            .review(program);
    }

    Review review() const {
        return review(
            QString(code)
                .replace(QRegularExpression("\\bA\\b"), "np.array(M)")
                .replace(QRegularExpression("\\bM\\b"), isPair() ? "Image.open(mask_path)" : "Image.open(path)")
                .replace("PHOTO", "Image.open(path)")
                .toStdString());
    }
};

constexpr Expectations withVoid{21, 255};

QString labelsIn(const Review& review) {
    const LabelTable& table = *review.labels[review.trace.result().value()];
    QStringList texts;
    for (const Label& label : table.labels)
        texts << QString::fromStdString(table.map.textOf(label.value));
    return texts.join(' ');
}

/// Each line starts with the code, so that a failure names its case.
#define COMPARE_CASE(item, actual, expected)                                                                           \
    QCOMPARE(QString((item).code) + " => " + (actual), QString((item).code) + " => " + (expected))

void checkBugs(const char* id, std::initializer_list<MaskCase> cases) {
    for (const MaskCase& item : cases) {
        const Review review = item.review();
        COMPARE_CASE(item, idsOf(review).section(' ', 0, 0), id);
        const Finding& finding = review.findings.front();
        QVERIFY(!finding.affected || finding.affected->shape() == review.trace.stages[finding.stage].value.shape());
        if (item.labels == nullptr)
            continue;
        QVERIFY2(finding.fix, item.code);
        const Review fixed = item.review(finding.fix->code);
        COMPARE_CASE(item, idsOf(fixed), "");
        COMPARE_CASE(item, labelsIn(fixed), item.labels);
    }
}

void checkCorrect(std::initializer_list<MaskCase> cases) {
    for (const MaskCase& item : cases)
        COMPARE_CASE(item, idsOf(item.review()), "");
}

} // namespace

class MaskRulesTest : public QObject {
    Q_OBJECT

private slots:
    void findsScaledLabels() {
        checkBugs("labels-scaled", {{"ids", "ToTensor()(M)", "0 1 2 4"},
                                    {"ids", "ToTensor()(A)", "0 1 2 4"},
                                    {"01", "TF.to_tensor(M).long()", "0 1"},
                                    {"01", "ToTensor()(M) > 0.5", "0 1"},
                                    {"ids", "cv2.imread(path, 0) / 255.0", "0 1 2 4"},
                                    {"ids", "v2.ToDtype(torch.float32, scale=True)(tv_tensors.Image(M))", "0 1 2 4"},
                                    {"ids", "ToTensor()(ToPILImage()(torch.from_numpy(A).float()))", "0 1 2 4"},
                                    {"void", "ColorJitter(brightness=(1.5, 1.5))(M)", "0 7 15 255"},
                                    {"255", "Compose([ToTensor(), Normalize([0.5], [0.5])])", "0 1"},
                                    {"ids", "t = ToTensor()\nt(PHOTO), t(M)", "0 1 2 4"}});
        checkCorrect({{"void", "(ToTensor()(M) * 255).long()"},
                      {"255", "ToTensor()(M).long()"},
                      {"255", "1 - A / 255"},
                      {"void", "ToTensor()(M) > 0"},
                      {"ids", "ToTensor()(A.astype(np.int64))"},
                      {"ids", "m = A\n(m == 1) * 1 + (m == 4) * 2"}});
    }

    void tellsWhatTruncationThenDid() {
        const Review review = MaskCase{"void", "ToTensor()(M).long()"}.review();
        const QString message = QString::fromStdString(review.findings.front().message);
        QVERIFY2(message.contains("class 7 became 0.0275; `.long()` then made"), qPrintable(message));
    }

    void findsInventedLabels() {
        checkBugs(
            "labels-invented",
            {{"ids", "Resize((40, 60))(M)", "0 1 2 4"},
             {"void", "M.rotate(5, Image.BILINEAR)", "0 7 15 255"},
             {"void", "v2.Resize(40)(v2.ToImage()(M))", "0 7 15 255"},
             {"void", "cv2.resize(A, (50, 40), cv2.INTER_NEAREST)", "0 7 15 255"},
             {"void", "F.interpolate(torch.from_numpy(A)[None, None].float(), 40, mode='bilinear')", "0 7 15 255"},
             {"dense", "M.resize((150, 100), Image.BILINEAR)", "0 1 2"},
             {"255", "cv2.resize(A, (50, 40)) > 0", "0 1"},
             {"255", "ToTensor()(Resize(40)(M)).long()", "0 1"},
             {"255.jpg", "A > 0", "0 1"},
             {"void", "M.convert('1')", "0 7 15 255"},
             {"ids", "t = Compose([Resize(32), ToTensor()])\nt(PHOTO), t(M)", "0 1 2 4"}});
        checkCorrect({{"palette", "Resize(40)(M)"},
                      {"void", "v2.Resize(40)(tv_tensors.Mask(M))"},
                      {"01", "M.resize((50, 40), Image.BILINEAR)"},
                      {"255", "cv2.resize(A, (50, 40)) > 127"},
                      {"255", "ToTensor()(Resize(40)(M)).round()"},
                      {"255.jpg", "A > 127"}});
    }

    void findsMergedAndOverflowedIds() {
        checkBugs("labels-merged", {{"16", "A.astype(np.uint8)", "0 1 257 300"},
                                    {"16", "torch.from_numpy(A.astype(np.int32)).byte()", "0 1 257 300"},
                                    {"16", "M.convert('L')", "0 1 257 300"},
                                    {"16", "cv2.imread(path, 0)", "0 1 257 300"},
                                    {"01", "A > 127", "0 1"},
                                    {"colours", "A[:, :, 0]"}});
        checkBugs("values-wrapped", {{"16_apart", "np.array(M, dtype=np.uint8)", "0 1 2 300"}});
        checkBugs("values-clipped", {{"16_apart", "M.convert('L')", "0 1 2 300"}});
        checkCorrect({{"16", "cv2.imread(path, cv2.IMREAD_UNCHANGED)"},
                      {"void", "np.where(A == 255, 0, A)"},
                      {"ids", "np.array([0, 1, 1, 2, 2])[A]"},
                      {"ids", "cv2.imread(path)[:, :, 0]"},
                      {"colours", "np.all(A == [128, 0, 0], axis=-1)"}});
    }

    void findsExpandedPalettes() {
        checkBugs("palette-expanded", {{"palette", "np.array(M.convert('L'))", "0 1 2 3"},
                                       {"palette", "np.array(M.convert('RGB'))[:, :, 0]", "0 1 2 3"},
                                       {"palette", "cv2.imread(path)[:, :, 0]", "0 1 2 3"},
                                       {"palette", "Compose([Grayscale(), PILToTensor()])", "0 1 2 3"}});
        checkCorrect({{"palette", "PILToTensor()(M).long()"},
                      {"ids", "M.convert('L')"},
                      {"palette", "(np.array(M.convert('RGB')) == [128, 0, 0]).all(-1)"}});
    }

    void findsIdsOutOfRange() {
        checkBugs("labels-out-of-range", {{"255", "torch.from_numpy(A).long()", "0 1", {2}},
                                          {"trimap", "A", "0 1 2", {3}},
                                          {"void", "PILToTensor()(M)", "-100 0 7 15", {21}},
                                          {"void", "m = A.astype(int)\nm[m == 255] = -1\nm", "0 7 15 255", withVoid},
                                          {"colours", "A", nullptr, {4}}});
        checkCorrect({{"trimap", "A - 1", nullptr, {3}},
                      {"ids", "A - 1", nullptr, {4, 255}},
                      {"ids", "F.one_hot(torch.from_numpy(A).long(), 5)", nullptr, {5}}});
    }

    void findsFillThatIsAClass() {
        checkBugs("fill-is-a-class",
                  {{"ids", "Pad(4)(M)", "0 1 2 4 255", withVoid},
                   {"ids", "M.rotate(10)", "0 1 2 4 255", withVoid},
                   {"ids", "np.pad(A, 4)", "0 1 2 4 255", withVoid},
                   {"ids", "CenterCrop(100)(M)", "0 1 2 4 255", withVoid},
                   {"ids", "cv2.copyMakeBorder(A, 2, 2, 2, 2, cv2.BORDER_CONSTANT)", "0 1 2 4 255", withVoid},
                   {"ids", "v2.Pad(4)(v2.ToImage()(PHOTO), tv_tensors.Mask(M))", "0 1 2 4 255", withVoid}});
        checkCorrect({{"ids", "Pad(4)(M)"},
                      {"ids", "Pad(4, fill=255)(M)", nullptr, withVoid},
                      {"ids", "np.pad(A, 4, mode='reflect')", nullptr, withVoid},
                      {"ids", "CenterCrop(64)(Pad(4)(M))", nullptr, withVoid}});
    }

    void findsMisalignedPairs() {
        checkBugs("pair-misaligned", {{"ids", "TF.hflip(PHOTO), M", "0 1 2 4"},
                                      {"ids", "PHOTO.resize((48, 32)), A", "0 1 2 4"},
                                      {"ids", "t = RandomCrop(62)\nx = t(PHOTO)\ny = t(M)\nx, y", "0 1 2 4"},
                                      {"ids", "np.array(PHOTO)[:, 1:], A[:, :-1]"},
                                      {"ids", "TF.rotate(PHOTO, 10), TF.rotate(M, -10)"}});
        checkCorrect({{"ids", "v2.RandomResizedCrop(40)(v2.ToImage()(PHOTO), tv_tensors.Mask(M))"},
                      {"ids", "cv2.resize(np.array(PHOTO), (200, 150)), M.resize((200, 150), Image.NEAREST)"},
                      {"ids", "np.rot90(np.array(PHOTO)), M.transpose(Image.ROTATE_90)"}});
    }

    void mentionsBugsThatThisFileHides() {
        const std::vector<std::pair<const char*, MaskCase>> cases = {
            {"labels-scaled", {"empty", "ToTensor()(M)"}},
            {"labels-invented", {"empty", "Resize(40)(M)"}},
            {"values-wrapped", {"16_low", "A.astype(np.uint8)"}},
            {"pair-misaligned", {"ids", "t = RandomHorizontalFlip(0.999)\nt(PHOTO), t(M)"}}};
        for (const auto& [id, item] : cases) {
            COMPARE_CASE(item, idsOf(item.review()), "");
            COMPARE_CASE(item, idsOf(item.review(), true), id);
        }
    }
};

} // namespace rangelens

QTEST_APPLESS_MAIN(rangelens::MaskRulesTest)
#include "mask_rules_test.moc"
