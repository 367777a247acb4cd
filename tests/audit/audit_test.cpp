#include "core/array/error.h"
#include "core/findings/review.h"
#include "core/io/files.h"
#include "core/report/audit_reports.h"
#include "core/report/json.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

#include <nlohmann/json.hpp>

using namespace rangelens;

namespace {

struct Folders : ScratchFolder {
    void add(const std::string& name, const char* source) const {
        std::filesystem::create_directories((path() / name).parent_path());
        std::filesystem::copy(testData(source), path() / name);
    }

    void addPairs(int count) const {
        for (int i = 0; i < count; ++i) {
            add(fmt::format("images/train/{}.PNG", i), "paste_photo.png");
            add(fmt::format("masks/train/{}_mask.png", i), "paste_mask.png");
        }
    }

    Audit audit(const std::string& code, int jobs = 0, const AuditListener& listener = {},
                const std::stop_token& stop = {}) const {
        const std::filesystem::path masks = exists(path() / "masks") ? path() / "masks" : "";
        return auditDataset(std::make_shared<Dataset>(findDataset(path() / "images", masks)),
                            {.program = {code}, .jobs = jobs}, listener, stop);
    }
};

QStringList namedFiles(const Audit& audit) {
    QStringList names;
    for (const AuditFinding& group : audit.findings)
        for (const AuditFinding::Place place : group.places)
            if (group.finding.isAlarm())
                names << QString::fromStdString(group.finding.id + ' ' + audit.fileAt(group, place));
    names.sort();
    return names;
}

constexpr const char* pairCode = "ToTensor()(Image.open(path)), PILToTensor()(Image.open(mask_path))";

} // namespace

class AuditTest : public QObject {
    Q_OBJECT

private slots:
    void namesTheSpoiltFilesAndNoOthers() {
        const Folders folders;
        folders.addPairs(9);
        for (const char* junk : {"images/.DS_Store", "images/train/._0.PNG", "images/notes.txt"})
            folders.write(junk, "no picture");
        std::filesystem::create_directory_symlink(folders.path() / "images", folders.path() / "images/train/loop");
        QCOMPARE(namedFiles(folders.audit(pairCode)), QStringList());

        folders.add("images/größe.png", "grey_photo.png");
        folders.add("masks/größe.png", "paste_mask.png");
        folders.add("images/cut.jpg", "jpeg_cut_in_pixels.jpg");
        folders.add("masks/cut.png", "paste_mask.png");
        folders.add("images/small.png", "paste_photo.png");
        folders.add("masks/small-gt.png", "blank.png");
        folders.add("images/alone.png", "paste_photo.png");
        folders.add("masks/spare.png", "paste_mask.png");
        const Audit audit = folders.audit(pairCode);
        QCOMPARE(namedFiles(audit), QStringList({"odd-one-out größe.png", "pair-misaligned small-gt.png",
                                                 "unpaired alone.png", "unpaired spare.png", "unreadable cut.jpg"}));
        QCOMPARE(audit.sampleCount(), 13);
        for (const int jobs : {1, 5})
            QCOMPARE(toJson(folders.audit(pairCode, jobs)), toJson(audit));
    }

    void poolsTheFiguresAsNumpyDoes() {
        const Folders folders;
        for (const char* name : {"paste_photo.png", "dark_photo.png", "mode_rgb.png"})
            folders.add(std::string("images/") + name, name);
        const auto expected = nlohmann::json::parse(readText(testData("pooled.json")));
        const Audit audit = folders.audit("np.array(Image.open(path)) / 255");
        for (std::size_t i = 0; i < 3; ++i) {
            QCOMPARE(audit.channels.at(i).mean.value(), expected["mean"][i].get<double>());
            QCOMPARE(audit.channels.at(i).deviation.value(), expected["std"][i].get<double>());
        }
    }

    void aBugInEveryFileIsOneFindingWithItsFix() {
        const Folders folders;
        folders.addPairs(4);
        const Audit audit = folders.audit("ToTensor()(Image.open(mask_path))");
        QCOMPARE(audit.findings.size(), 1);
        QCOMPARE(reachOf(audit, audit.findings[0]), "all 4 masks");
        QCOMPARE(audit.findings[0].finding.fix.value().code, "PILToTensor()(Image.open(mask_path))");
    }

    void anOddFileThatTheCodeConvertsIsNoAlarm() {
        const Folders folders;
        for (const char* name : {"paste_photo.png", "dark_photo.png", "grey_photo.png"})
            folders.add(std::string("images/") + name, name);
        QCOMPARE(namedFiles(folders.audit("Image.open(path).convert('RGB')")), QStringList());
    }

    void pairsCityscapesNames() {
        const Folders folders;
        folders.add("images/ulm/ulm_01_leftImg8bit.png", "paste_photo.png");
        for (const char* kind : {"color", "instanceIds", "labelIds"})
            folders.add(fmt::format("masks/ulm/ulm_01_gtFine_{}.png", kind), "paste_mask.png");
        const Dataset dataset = findDataset(folders.path() / "images", folders.path() / "masks");
        QCOMPARE(dataset.samples.size(), 1);
        QCOMPARE(dataset.samples[0].mask, "ulm/ulm_01_gtFine_labelIds.png");
    }

    void pairsDatasetsAsTheyAreShipped() {
        for (const auto& [image, mask] : {std::pair{"a/{}_training.tif", "b/{}_manual1.gif"},
                                          {"a/liver_{}_0000.png", "b/liver_{}.png"},
                                          {"a/img{}.png", "b/mask{}.png"},
                                          {"a/{}.jpg", "b/{}.jpg.png"},
                                          {"a/{}.jpg", "a/{}.png"},
                                          {"a/train/images/{}.png", "a/train/masks/{}.png"}}) {
            const Folders folders;
            for (const int number : {1, 10, 11}) {
                folders.add(fmt::format(fmt::runtime(image), number), "paste_photo.png");
                folders.add(fmt::format(fmt::runtime(mask), number), "paste_mask.png");
            }
            const Dataset dataset = findDataset(folders.path() / "a", mask[0] == 'a' ? "" : folders.path() / "b");
            QCOMPARE(dataset.samples.size(), 3);
            for (const int number : {1, 10, 11}) {
                const auto sample = std::ranges::find(dataset.samples, fmt::format(fmt::runtime(image + 2), number),
                                                      &SampleFiles::image);
                QVERIFY(sample != dataset.samples.end());
                QCOMPARE(sample->mask, fmt::format(fmt::runtime(mask + 2), number));
            }
        }
    }

    void manyImagesWithoutAMaskAreOnlyAWarning() {
        const Folders folders;
        folders.addPairs(2);
        for (const char* name : {"a", "b", "c"})
            folders.add(fmt::format("images/{}.png", name), "paste_photo.png");
        QCOMPARE(folders.audit(pairCode).findings.at(0).finding.severity, Severity::Warning);
    }

    void eachSampleHasItsOwnSeed() {
        const Folders folders;
        folders.addPairs(4);
        const Audit audit =
            folders.audit("x = Image.open(path)\nTF.vflip(x) if random.random() < 0.3 else x, Image.open(mask_path)");
        // Python's random.Random(seed).random() is below 0.3 for the seeds 1, 3, 4, 8, 13 and 14 of 0 to 15.
        const Finding& finding = audit.findings.at(0).finding;
        QVERIFY(finding.id == "pair-misaligned" && finding.count == 6 && finding.of == 16);
        QCOMPARE(finding.seed % 4, audit.findings[0].places[0].sample);
    }

    void namesWhatItLeftOut() {
        const Folders folders;
        folders.add("images/a.png", "paste_photo.png");
        for (const char* name : {"images/b.HEIC", "images/c.raw", "images/d.json"})
            folders.write(name, "x");
        const Audit audit = folders.audit("");
        const std::string report = toTables(audit, "");
        QVERIFY(report.contains("b.HEIC") && report.contains("c.raw") && !report.contains("d.json"));
        QVERIFY(!report.contains("no findings") && audit.unanswered == 1);
    }

    void playsRecordingsBack() {
        const Folders folders;
        folders.add("images/a.npz", "../../recording/version1.npz");
        const Review review({}, {std::make_shared<InputFile>(folders.path() / "images/a.npz")}, {});
        QVERIFY(namedFiles(folders.audit("")).contains(QString::fromStdString(review.findings.at(0).id + " a.npz")));
    }

    void saysWhyThereIsNothingToDo() {
        const Folders folders;
        VERIFY_THROWS_SAYING(FileError, "not a folder", folders.audit(""));
        folders.add("images/notes.txt", "blank.png");
        VERIFY_THROWS_SAYING(FileError, ".jpg, .jpeg", folders.audit(""));
        folders.add("images/a.png", "blank.png");
        VERIFY_THROWS_SAYING(Refusal, "line 1: `size`", folders.audit("Resize(size)"));
        folders.add("masks/b.png", "blank.png");
        VERIFY_THROWS_SAYING(FileError, "a.png and b.png", folders.audit(""));
    }

    void stopsWhenAsked() {
        const Folders folders;
        folders.addPairs(6);
        std::stop_source stop;
        const auto listener = [&](std::size_t done, const auto& /*soFar*/) {
            if (done == 2)
                stop.request_stop();
        };
        QCOMPARE(folders.audit("", 1, listener, stop.get_token()).sampleCount(), 2);
    }

    void fileNamesStayText() {
        const Folders folders;
        folders.add("images/=1+\"2\",<b>.png", "jpeg_cut_in_pixels.jpg");
        const Audit audit = folders.audit("");
        QVERIFY(QString::fromStdString(toCsv(audit)).contains("\r\n\"'=1+\"\"2\"\",<b>.png\","));
        const QString html = QString::fromStdString(toHtml(audit, ""));
        QVERIFY(html.contains("&#60;b&#62;.png") && !html.contains("<b>.png"));
    }
};

QTEST_APPLESS_MAIN(AuditTest)
#include "audit_test.moc"
