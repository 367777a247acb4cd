#include "core/findings/rule.h"
#include "core/io/files.h"
#include "core/report/findings_page.h"
#include "tests/findings/support.h"

using namespace rangelens;

namespace {

Subject subjectOf(const Example& example) {
    using enum Example::File;
    const auto mask = [&](const char* file) { return Subject{file, Role::Mask, nullptr, example.expectations}; };
    switch (example.file) {
    case Photo: return {"paste_photo.png"};
    case Grey: return {"grey_photo.png"};
    case Transparent: return {"mode_rgba.png"};
    case Indexed: return {"mode_p.png"};
    case Sideways: return {"jpeg_exif_big_endian.jpg"};
    case Blank: return {"blank.png"};
    case Deep: return {"mode_i16.png"};
    case Stack: return {"tiff_pages.tif"};
    case Mask: return mask("paste_mask.png");
    case DeepMask: return mask("blocks_wide_ids.png");
    case PaletteMask: return mask("blocks_palette.png");
    case Pair: break;
    }
    return {"paste_photo.png", Role::Image, "paste_mask.png"};
}

} // namespace

class ExamplesTest : public QObject {
    Q_OBJECT

private slots:
    void showWhatTheirRuleSays_data() {
        QTest::addColumn<int>("index");
        for (int i = 0; i < std::ssize(allRules()); ++i)
            QTest::addRow("%d %s", i, std::string(allRules()[i].id).c_str()) << i;
    }

    void showWhatTheirRuleSays() {
        QFETCH(int, index);
        const Rule& rule = allRules()[index];
        const Subject subject = subjectOf(rule.example);
        const Review bad = subject.review(std::string(rule.example.bad));
        QCOMPARE(bad.findings.empty() ? "" : bad.findings.front().id, rule.id);
        const Review good = subject.review(std::string(rule.example.good));
        QCOMPARE(idsOf(good), "");
        QVERIFY(!std::ranges::contains(good.findings, rule.id, &Finding::id));
    }

    void theManualIsUpToDate() {
        QVERIFY2(readText(testData("../../../docs/findings.md")) == findingsPage(),
                 "Run: scripts/run findings > docs/findings.md");
    }
};

QTEST_APPLESS_MAIN(ExamplesTest)
#include "examples_test.moc"
