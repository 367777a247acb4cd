#pragma once

#include "core/lessons/lesson.h"
#include "core/program/run.h"

/// Runs what a lesson claims, so that nothing in it is taken on trust.
namespace rangelens {

struct PreparedLesson {
    /// With every figure filled in.
    Lesson lesson;
    std::size_t rightChoice = 0;
};

/// Throws Refusal if a figure cannot be computed, if not exactly one choice is right, if the solution fails the task,
/// or if the lesson's own code passes it.
PreparedLesson prepareLesson(Lesson lesson, const Inputs& inputs, const std::stop_token& stop = {});

struct TaskOutcome {
    bool isSolved = false;
    /// Why the code gives no result, if it does not.
    std::string problem;
};

TaskOutcome checkTask(const Lesson& lesson, const std::string& code, const Inputs& inputs,
                      const std::stop_token& stop = {});

} // namespace rangelens
