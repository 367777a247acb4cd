#include "core/lessons/lesson.h"

#include "core/array/error.h"

#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

namespace rangelens {
namespace {

std::string textAt(const toml::table& root, std::string_view path, bool isRequired = true) {
    const std::optional<std::string> text = root.at_path(path).value<std::string>();
    if (!text && (isRequired || root.at_path(path)))
        throw FileError("`{}` must be there, as text in quotes", path);
    return text.value_or("").substr(0, text.value_or("").find_last_not_of(" \r\n") + 1);
}

std::size_t lengthAt(const toml::table& root, std::string_view path) {
    const toml::array* items = root.at_path(path).as_array();
    return items != nullptr ? items->size() : 0;
}

Lesson::Prediction predictionIn(const toml::table& root) {
    Lesson::Prediction prediction{.question = textAt(root, "prediction.question"),
                                  .explanation = textAt(root, "prediction.explanation")};
    for (std::size_t i = 0; i < lengthAt(root, "prediction.choices"); ++i) {
        prediction.choices.push_back(textAt(root, fmt::format("prediction.choices[{}].text", i)));
        prediction.conditions.push_back(textAt(root, fmt::format("prediction.choices[{}].right_if", i)));
    }
    if (prediction.choices.size() < 2)
        throw FileError("`prediction.choices` must list at least two choices");
    return prediction;
}

Lesson lessonIn(const toml::table& root) {
    if (root["format"].value<int>() != 1)
        throw FileError("it must say `format = 1`; a higher number needs a newer RangeLens");
    const std::string role = textAt(root, "role", false);
    if (!role.empty() && role != "image" && role != "mask")
        throw FileError("`role` must be 'image' or 'mask'");
    Lesson lesson{.title = textAt(root, "title"),
                  .summary = textAt(root, "summary", false),
                  .file = textAt(root, "file"),
                  .role = role == "mask" ? Role::Mask : Role::Image,
                  .introduction = textAt(root, "introduction"),
                  .code = textAt(root, "code"),
                  .prediction = predictionIn(root),
                  .task = {textAt(root, "task.text"), textAt(root, "task.check"), textAt(root, "task.hint", false),
                           textAt(root, "task.solution")}};
    lesson.table.resize(lengthAt(root, "table"));
    for (std::size_t row = 0; row < lesson.table.size(); ++row)
        for (std::size_t column = 0; column < lengthAt(root, fmt::format("table[{}]", row)); ++column)
            lesson.table[row].push_back(textAt(root, fmt::format("table[{}][{}]", row, column)));
    return lesson;
}

} // namespace

Lesson parseLesson(std::string_view text, const std::string& name) {
    try {
        return lessonIn(toml::parse(text));
    } catch (const toml::parse_error& error) {
        throw FileError("Cannot read the lesson {}: line {}: {}", name, error.source().begin.line, error.description());
    } catch (const FileError& error) {
        throw FileError("Cannot read the lesson {}: {}", name, error.what());
    }
}

} // namespace rangelens
