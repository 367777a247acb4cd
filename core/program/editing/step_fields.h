#pragma once

#include "core/program/trace.h"

#include <map>

namespace rangelens {

/// An argument of a step that a form can set: by a slider for each number, or else by choice.
struct StepField {
    std::string name;
    std::vector<double> numbers;
    Interval range;
    /// The step between a slider's values is ten to the minus this.
    int decimals = 0;
    std::vector<std::string> choices;
    int chosen = 0;

    bool isFlag() const { return choices == std::vector<std::string>{"False", "True"}; }
};

/// Turns changes to a step's arguments into new code. They add up, so none has to wait for a run.
class StepFields {
public:
    StepFields() = default;
    StepFields(std::string code, Step step);

    const std::vector<StepField>& fields() const { return fields_; }
    const Step& step() const { return step_; }
    /// With all changes so far.
    const std::string& code() const { return code_; }
    bool isChanged() const { return code_ != original_; }

    void setNumber(std::size_t field, std::size_t position, double number);
    void choose(std::size_t field, std::size_t choice);

private:
    std::string textOf(const std::string& name) const;
    void change(const std::string& name, std::string text);

    std::string original_;
    std::string code_;
    Step step_;
    std::vector<StepField> fields_;
    std::map<std::string, std::string> changes_;
};

} // namespace rangelens
