#pragma once

#include "core/array/meaning.h"

#include <string>
#include <string_view>
#include <vector>

namespace rangelens {

/// A lesson as its file has it; docs/lessons.md describes the format. Any text may hold `{{ figures }}`.
struct Lesson {
    struct Prediction {
        std::string question;
        std::vector<std::string> choices;
        /// Per choice, a Python condition on `result` that holds exactly if it is right.
        std::vector<std::string> conditions;
        std::string explanation;
    };

    struct Task {
        std::string text;
        /// A Python condition on `result`.
        std::string check;
        std::string hint;
        std::string solution;
    };

    std::string title;
    std::string summary;
    /// A file beside the lesson, or else a built-in sample.
    std::string file;
    Role role = Role::Image;
    std::string introduction;
    std::string code;
    Prediction prediction;
    /// Shown after the prediction. The first row is the heading.
    std::vector<std::vector<std::string>> table;
    Task task;
};

/// Throws FileError, naming the file and what is wrong with it.
Lesson parseLesson(std::string_view text, const std::string& name);

} // namespace rangelens
