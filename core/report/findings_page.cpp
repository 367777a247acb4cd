#include "core/report/findings_page.h"

#include "core/findings/rule.h"

#include <fmt/core.h>

#include <ranges>

namespace rangelens {
namespace {

std::string inputOf(const Example& example) {
    // In the order of `Example::File`.
    constexpr std::array files = {"a photo",
                                  "a grey photo",
                                  "a picture with transparency",
                                  "a picture with a palette",
                                  "a photo with an EXIF orientation",
                                  "a blank picture",
                                  "a 16-bit picture",
                                  "a TIFF of several pages",
                                  "a mask",
                                  "a 16-bit mask",
                                  "a mask with a palette",
                                  "a photo with its mask"};
    const auto& [classes, ignored] = example.expectations;
    return files.at(std::to_underlying(example.file)) + (classes ? fmt::format(", with --classes {}", *classes) : "") +
           (ignored ? fmt::format(", with --ignore-index {}", *ignored) : "");
}

} // namespace

std::string findingsPage() {
    std::string page =
        "# Findings\n\n"
        "Each kind of damage that RangeLens names. [Diagnosis](diagnosis.md) says how it judges and fixes, and\n"
        "[Auditing a dataset](audit.md) has the findings about a folder. `rangelens findings` prints this page.\n";
    constexpr std::array topics = {"Scale", "Values", "Layout and colour", "Masks"};
    for (const auto [topic, heading] : std::views::enumerate(topics)) {
        page += fmt::format("\n## {}\n", heading);
        for (const Rule& rule : allRules())
            if (rule.topic == static_cast<Rule::Topic>(topic))
                page += fmt::format("\n### {}\n\n- Symptom: {}\n- Cause: {}\n- Fix: {}\n\n"
                                    "```python\n# Wrong, on {}\n{}\n# Right\n{}\n```\n",
                                    rule.id, rule.symptom, rule.cause, rule.fix, inputOf(rule.example),
                                    rule.example.bad, rule.example.good);
    }
    return page;
}

} // namespace rangelens
