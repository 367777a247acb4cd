#include "core/program/evaluator/step_of.h"

namespace rangelens {
namespace {

/// An operator is best named by what it does to its left operand: "/ 255".
std::string titleOf(const Call& call) {
    const Site& site = call.site();
    if (!call.spelling().name.starts_with("operator."))
        return call.effect.motion == Motion::Loads ? call.operation().title : std::string(call.name());
    std::string_view code = call.code();
    if (call.first().value() != nullptr && site.callee.end < site.whole.end && site.callee.end > site.whole.begin) {
        code = code.substr(site.callee.end - site.whole.begin);
        code = code.substr(std::min(code.find_first_not_of(") \t\r\n"), code.size()));
    }
    constexpr std::size_t longestTitle = 24;
    const std::string title = withSingleSpaces(code);
    return title.empty() || title.size() > longestTitle ? call.operation().title : title;
}

bool isCertain(const Object* probability) {
    return probability != nullptr && probability->isNumber() &&
           (probability->toNumber() <= 0 || probability->toNumber() >= 1);
}

} // namespace

std::string_view textOf(const Argument& argument, const Node& call) {
    const Span span = argument.site.value;
    const bool isInside =
        span.isWritten() && span.begin >= call.span.begin && span.end <= call.span.end && !call.text.empty();
    return isInside ? call.text.substr(span.begin - call.span.begin, span.end - span.begin) : "";
}

std::string withSingleSpaces(std::string_view code) {
    std::string line;
    for (const char letter : code) {
        if (!std::string_view(" \t\r\n").contains(letter))
            line += letter;
        else if (!line.empty() && line.back() != ' ')
            line += ' ';
    }
    return line;
}

Step stepOf(const Call& call) {
    Step step{.operation = &call.operation(),
              .api = call.api(),
              .form = call.spelling().form,
              .title = titleOf(call),
              .code = call.code().empty() ? std::string(call.name()) + "()" : withSingleSpaces(call.code()),
              .site = call.site(),
              .drawn = call.drawnText,
              .effect = call.effect};
    step.effect.isRandom = step.form == Form::Transform && !step.drawn.empty() && !isCertain(call.find("p"));
    for (std::size_t i = 0; i < call.arguments().size(); ++i) {
        bool hasImage = false;
        // A copy, since the program may change its lists later, and without what lives only as long as the run.
        Object snapshot = mapLeaves(call.arguments()[i], [&](const Object& leaf) {
            if (const auto* array = leaf.get<ArrayRef>()) {
                if ((*array)->stage >= 0)
                    step.inputs.push_back((*array)->stage);
                hasImage = hasImage || ((*array)->value.meaning.source != Source::None && (*array)->value.ndim() >= 2);
                return Object((*array)->value);
            }
            return leaf.is<ForeignRef>() || leaf.is<TransformRef>() ? Object(Ellipsis{}) : leaf;
        });
        const std::string& name = call.operation().parameters[i].name;
        if (!hasImage)
            step.arguments.emplace_back(name.substr(name.find_first_not_of('*')), std::move(snapshot));
    }
    const auto number = std::ranges::find_if(call.arguments(), &Object::isNumber);
    if (step.effect.is({Change::Threshold, Change::RoundDown, Change::Divide}) && number != call.arguments().end())
        step.effect.operand = number->toNumber();
    return step;
}

} // namespace rangelens
