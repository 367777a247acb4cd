#include "core/lessons/tutor.h"

#include "core/analysis/display/badges.h"
#include "core/analysis/round_trip.h"
#include "core/array/error.h"
#include "core/array/listing.h"

#include <algorithm>

namespace rangelens {
namespace {

/// Evaluates expressions after a program, whose own result they know as `result`.
struct Examiner {
    Trace run(const std::string& expression) const {
        return runProgram({.code = code, .result = expression}, inputs, stop);
    }

    Array evaluate(const std::string& expression) const {
        const Trace trace = run("np.array(" + expression + ')');
        if (trace.problem)
            throw Refusal("The lesson's `{}` does not run: {}", expression, trace.problem->describe());
        return trace.stages[*trace.result()].value.array;
    }

    bool holds(const std::string& condition) const {
        const Array truth = evaluate("bool(" + condition + ')');
        if (truth.size() != 1)
            throw Refusal("The lesson's `{}` is no single condition", condition);
        return truth.toDoubles().front() != 0;
    }

    std::string numbersOf(const std::string& expression) const {
        constexpr Index mostNumbers = 16;
        const Array numbers = evaluate(expression);
        if (numbers.size() > mostNumbers)
            throw Refusal("The lesson's `{}` gives {} numbers, which is too many for a text", expression,
                          numbers.size());
        return listed(numbers.toDoubles(), [](double number) { return formatNumber(number, 4); });
    }

    std::string verdictOf(const std::string& expression) const {
        const Trace trace = run("ToPILImage()(ToTensor()(" + expression + "))");
        const std::optional<Verdict> verdict = verdictOfLastSteps(trace, 2);
        if (!verdict)
            throw Refusal("The lesson's `{}` does not run: {}", expression, trace.problem->describe());
        const bool cameBack = *verdict != Verdict::Raises;
        return std::string(nameOf(*verdict)) +
               (cameBack ? fmt::format(", as {}", nameOf(trace.stages.back().value.mode)) : "");
    }

    void fillIn(std::string& text) const {
        constexpr std::string_view roundTrip = "round trip:";
        for (std::size_t open = 0; (open = text.find("{{", open)) != std::string::npos;) {
            const std::size_t close = text.find("}}", open);
            if (close == std::string::npos)
                throw Refusal("The lesson has a `{{{{` that is never closed");
            const std::size_t start = text.find_first_not_of(' ', open + 2);
            const std::string expression = text.substr(start, close - start);
            text.replace(open, close + 2 - open,
                         expression.starts_with(roundTrip) ? verdictOf(expression.substr(roundTrip.size()))
                                                           : numbersOf(expression));
        }
    }

    const std::string& code;
    const Inputs& inputs;
    const std::stop_token& stop;
};

} // namespace

PreparedLesson prepareLesson(Lesson lesson, const Inputs& inputs, const std::stop_token& stop) {
    const Examiner examiner{lesson.code, inputs, stop};
    Lesson::Prediction& prediction = lesson.prediction;
    for (std::string* text :
         {&lesson.introduction, &prediction.question, &prediction.explanation, &lesson.task.text, &lesson.task.hint})
        examiner.fillIn(*text);
    for (std::vector<std::string>& row : lesson.table)
        for (std::string& cell : row)
            examiner.fillIn(cell);

    std::vector<std::size_t> right;
    for (std::size_t i = 0; i < prediction.choices.size(); ++i) {
        examiner.fillIn(prediction.choices[i]);
        if (examiner.holds(prediction.conditions[i]))
            right.push_back(i);
    }
    if (right.size() != 1)
        throw Refusal("Exactly one of the lesson's choices must be right, but {} are", right.size());
    if (!Examiner{lesson.task.solution, inputs, stop}.holds(lesson.task.check))
        throw Refusal("The lesson's own solution does not pass its check");
    if (checkTask(lesson, lesson.code, inputs, stop).isSolved)
        throw Refusal("The lesson's code passes its check already, so there is nothing to do");
    return {std::move(lesson), right.front()};
}

TaskOutcome checkTask(const Lesson& lesson, const std::string& code, const Inputs& inputs,
                      const std::stop_token& stop) {
    if (const Trace trace = runProgram({code}, inputs, stop); trace.problem)
        return {false, trace.problem->describe()};
    try {
        return {Examiner{code, inputs, stop}.holds(lesson.task.check), {}};
    } catch (const Refusal&) {
        // The check assumes the right kind of result, and cannot even run on this one.
        return {};
    }
}

} // namespace rangelens
