// A program's first line names its files in tests/reference/data, as in "# photo.png mask.png". A lesson is its file.

#include "core/analysis/round_trip.h"
#include "core/array/error.h"
#include "core/lessons/tutor.h"
#include "core/ops/catalogue.h"
#include "core/program/editing/completion.h"
#include "core/program/editing/text_edit.h"
#include "tests/fuzz/calls.h"
#include "tests/fuzz/harness.h"
#include "tests/fuzz/targets.h"

#include <nlohmann/json.hpp>

#include <set>

namespace rangelens {
namespace {

Inputs inputsNamedIn(std::string_view code) {
    std::vector<std::string> names = splitAt(code.substr(0, code.find('\n')), " ");
    std::erase_if(names, [](const std::string& name) { return !smallFiles().contains(name); });
    if (names.empty())
        names = {"mode_rgb.png"};
    const auto open = [](const std::string& name) { return fileHolding(smallFiles().at(name)); };
    if (names.size() > 1)
        return {open(names[0]), open(names[1])};
    const bool isMask = names[0].starts_with("mask_") || names[0].starts_with("blocks_");
    return {open(names[0]), nullptr, isMask ? Role::Mask : Role::Image};
}

std::string exerciseProgram(std::string_view input) {
    const std::string code(input);
    const Inputs inputs = inputsNamedIn(code);
    const auto cursor = static_cast<int>(code.size() * 3 / 4);
    completionsAt(code, cursor);
    applied(code, addStep(code, "ToTensor()", cursor));
    try {
        if (code.contains("ToPILImage"))
            outcomeOf(checkRoundTrip({code}, inputs).trace);
    } catch (const LimitExceeded& limit) {
        return limit.what();
    }
    return reviewed(code, inputs);
}

void addReferencePrograms(std::vector<std::string>& seeds) {
    for (const auto& [name, area] : filesIn(sourcePath("tests/reference/expected")))
        for (const std::string& line : splitAt(area, "\n"))
            if (const auto fields = nlohmann::json::parse(line, nullptr, false); fields.contains("code"))
                seeds.push_back(fmt::format("# {} {}\n{}", fields.value("file", ""), fields.value("mask", ""),
                                            fields.value("code", "")));
}

/// Each heading starts with the file's name, and serves as the first line.
void addFindingPrograms(std::vector<std::string>& seeds) {
    const std::map<std::string, std::string> shorthands = {
        {"IMG", "Image.open(path)"},
        {"ARR", "np.array(Image.open(path))"},
        {"IMAGENET", "[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]"}};
    auto files = filesIn(sourcePath("tests/findings"));
    for (std::string cases : {files["image_cases.txt"], files["mask_cases.txt"]}) {
        for (const auto& [shorthand, code] : shorthands)
            for (std::size_t at = 0; (at = cases.find(shorthand, at)) != std::string::npos;)
                cases.replace(at, shorthand.size(), code);
        for (const std::string& section : splitAt(cases, "\n== "))
            for (const std::string& code : splitAt(section.substr(section.find('\n') + 1), "\n\n"))
                seeds.push_back(fmt::format("# {}\n{}", section.substr(0, section.find('\n')), code));
    }
}

std::vector<std::string> programSeeds() {
    std::vector<std::string> seeds;
    addReferencePrograms(seeds);
    addFindingPrograms(seeds);
    std::ranges::copy(callsOfEveryOperation(0), std::back_inserter(seeds));
    return seeds;
}

std::vector<std::string> programWords() {
    const std::vector<std::string> language = splitAt(
        "0|-1|0.0|1e308|1e-320|2**31|2**62|-2**63|*65536|np.nan|np.inf|None|True|()|[]|{}|''|[0]|[:0]|[::-1]|[None]|"
        "[..., 0]|.T|, 0|, -1|, None|lambda x: |def f(x):\n    |return |for i in range(9):\n    |while |if | else |"
        "class A:\n    |try:\n    |except:\n    |with |del |assert |import |from | as | in | not |*|**|//|<<|%|+=|"
        "mode_p.png|mode_1.png|mode_i16.png|mode_rgba.png|holes.npy|extremes.npy|int64_3ch.npy|blocks_palette.png",
        "|");
    std::set<std::string> words(language.begin(), language.end());
    for (const Operation& operation : allOperations()) {
        for (const Spelling& spelling : operation.spellings) {
            const std::string last = spelling.name.substr(spelling.name.rfind('.') + 1);
            words.insert(last);
            if (spelling.form == Form::Method || spelling.form == Form::Property)
                words.insert('.' + last + (spelling.form == Form::Method ? "()" : ""));
        }
        for (const Parameter& parameter : operation.parameters) {
            words.insert(", " + parameter.name + "=0");
            words.insert(parameter.choices.begin(), parameter.choices.end());
        }
        if (operation.menu)
            words.insert(operation.menu->code + ", ");
    }
    return {words.begin(), words.end()};
}

/// Small files stand in for the samples.
std::string exerciseLesson(std::string_view input) {
    try {
        const Lesson lesson = parseLesson(input, "input");
        const char* picture = lesson.file.ends_with(".jpg") ? "mode_rgb.png" : "mode_i16.png";
        const Inputs inputs = inputsNamedIn(lesson.role == Role::Mask ? "blocks_palette.png" : picture);
        return prepareLesson(lesson, inputs).lesson.introduction;
    } catch (const Refusal& refusal) {
        return refusal.what();
    }
}

std::vector<std::string> lessonSeeds() {
    std::vector<std::string> seeds;
    for (const auto& [name, content] : filesIn(sourcePath("resources/lessons")))
        seeds.push_back(content);
    return seeds;
}

std::vector<std::string> lessonWords() {
    return splitAt("{{|}}|{{ result }}|{{ round trip: result }}|round trip:|result|) + (|)[:0]#|[]|[[|]]|{}|\"\"\"|'''|"
                   "\\u0000|table = |role = |1979-05-27T07:32:00Z|0x7f|1e999|nan|True|a.b.c",
                   "|");
}

} // namespace

const FuzzTarget programTarget = {"program", exerciseProgram, programSeeds, programWords};
const FuzzTarget lessonTarget = {"lesson", exerciseLesson, lessonSeeds, lessonWords};

} // namespace rangelens
