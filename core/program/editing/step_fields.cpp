#include "core/program/editing/step_fields.h"

#include "core/ops/catalogue.h"
#include "core/program/editing/rewriter.h"
#include "core/program/syntax/partial_parse.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

constexpr std::size_t mostSliders = 4;

std::optional<StepField> sliderField(const Parameter& parameter, const Object& value) {
    StepField field;
    field.name = parameter.name;
    field.range = *parameter.range;
    field.decimals = field.range.high < 10 ? 3 : 0;
    for (const Object& item : value.items() != nullptr ? std::span(*value.items()) : std::span(&value, 1)) {
        if (!item.isNumber() || !(std::abs(item.toNumber()) < 1e6))
            return {};
        field.numbers.push_back(item.toNumber());
        field.range = hullOf(field.range, {item.toNumber(), item.toNumber()});
    }
    return field.numbers.empty() || field.numbers.size() > mostSliders ? std::nullopt : std::optional(field);
}

bool standsFor(std::string choice, const Object& value) {
    const Object* constant = findConstant(choice);
    std::ranges::replace(choice, '"', '\'');
    return value.repr() == choice || value.repr().ends_with('.' + choice) ||
           (constant != nullptr && constant->equals(value));
}

/// A value that is none of the choices becomes one, as it is written.
StepField choiceField(const Parameter& parameter, const Object& value, const std::string& written) {
    StepField field;
    field.name = parameter.name;
    field.choices = parameter.choices;
    const auto found = std::ranges::find_if(field.choices, [&](const auto& each) { return standsFor(each, value); });
    field.chosen = static_cast<int>(found - field.choices.begin());
    if (found == field.choices.end())
        field.choices.push_back(written.empty() ? value.repr() : written);
    return field;
}

/// Empty unless `text` is a list or tuple that has such an item.
std::optional<Span> spanOfItem(const std::string& text, std::size_t position, std::size_t count) {
    const SyntaxTree tree = parsedOrEmpty(text);
    if (tree.root.children.empty())
        return {};
    const Node& list = tree.root[0];
    const bool isLiteral = (list.is(Node::Kind::List) || list.is(Node::Kind::Tuple)) && list.children.size() == count;
    return isLiteral ? std::optional(list[position].span) : std::nullopt;
}

Rewriter rewriterOf(const std::string& code, const Step& step) {
    return Rewriter({{std::string(step.site.whole.file), code}});
}

} // namespace

StepFields::StepFields(std::string code, Step step) : original_(code), code_(std::move(code)), step_(std::move(step)) {
    if (!parsedOrEmpty(code_).code)
        return;
    const Rewriter rewriter = rewriterOf(code_, step_);
    for (const Parameter& parameter : step_.operation->parameters) {
        const Object* value = step_.argument(parameter.name);
        if (value == nullptr || parameter.name == "inplace" || rewriter.setArgument(step_, parameter.name, "0").empty())
            continue;
        if (!parameter.choices.empty())
            fields_.push_back(choiceField(parameter, *value, rewriter.argumentText(step_, parameter.name)));
        else if (const auto field = parameter.range ? sliderField(parameter, *value) : std::nullopt)
            fields_.push_back(*field);
    }
}

std::string StepFields::textOf(const std::string& name) const {
    const auto changed = changes_.find(name);
    return changed != changes_.end() ? changed->second : rewriterOf(original_, step_).argumentText(step_, name);
}

void StepFields::setNumber(std::size_t field, std::size_t position, double number) {
    StepField& changed = fields_[field];
    changed.numbers[position] = number;
    const std::string digits = (changed.decimals == 0 ? Object(static_cast<int>(number)) : Object(number)).repr();
    const Object& value = *step_.argument(changed.name);
    std::string text = textOf(changed.name);
    if (!spanOfItem(text, position, changed.numbers.size()))
        text = value.repr();
    const std::optional<Span> item = spanOfItem(text, position, changed.numbers.size());
    change(changed.name, item ? applied(text, {item->begin, item->end, digits}) : digits);
}

void StepFields::choose(std::size_t field, std::size_t choice) {
    constexpr std::string_view modes = "InterpolationMode.";
    StepField& changed = fields_[field];
    changed.chosen = static_cast<int>(choice);
    std::string text = changed.choices[choice];
    if (text.starts_with(modes)) {
        const std::string written = textOf(changed.name);
        const std::size_t prefix = written.find(modes);
        text.insert(0, prefix != std::string::npos ? written.substr(0, prefix)
                                                   : rewriterOf(original_, step_).moduleOf(step_));
    }
    change(changed.name, text);
}

void StepFields::change(const std::string& name, std::string text) {
    changes_[name] = std::move(text);
    const Rewriter rewriter = rewriterOf(original_, step_);
    Edits edits;
    for (const auto& [parameter, value] : changes_) {
        TextEdit edit = rewriter.setArgument(step_, parameter, value).front();
        // In a call without arguments, each edit is written as the first, so the later ones need a comma.
        if (step_.site.arguments.empty() && !edits.empty() && !edit.text.starts_with(','))
            edit.text.insert(0, ", ");
        edits.push_back(edit);
    }
    try {
        code_ = rewriter.apply(edits).at(std::string(step_.site.whole.file));
    } catch (const Halt&) {
        changes_.erase(name);
    }
}

} // namespace rangelens
