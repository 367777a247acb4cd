#include "core/ops/call.h"

#include "core/ops/suggestion.h"

#include <algorithm>
#include <ranges>

namespace rangelens {
namespace {

std::string_view withoutStars(std::string_view name) {
    return name.substr(name.find_first_not_of('*'));
}

bool gathersKeywords(const Parameter& parameter) {
    return parameter.name.starts_with("**");
}

bool gathers(const Parameter& parameter) {
    return parameter.name.starts_with('*');
}

/// Each library has its own keyword for the first argument.
bool namesTheImage(const Spelling& spelling, std::string_view keyword) {
    if (spelling.api != Api::Plain)
        return spelling.api == Api::V2 && keyword == "inpt";
    return spelling.name.starts_with("torch.") ? keyword == "input" : keyword == "a";
}

/// NumPy and torch share descriptions, but each takes only its own keywords.
bool isOfOtherLibrary(const Spelling& spelling, std::string_view keyword) {
    if (spelling.name.starts_with("numpy."))
        return keyword.starts_with("dim") ||
               std::ranges::contains(std::array{"keepdim", "input", "other", "exponent", "device", "rounding_mode"},
                                     keyword);
    return spelling.name.starts_with("torch.") &&
           std::ranges::contains(std::array{"a_min", "a_max", "array", "y"}, keyword);
}

/// torchvision's signatures are described in full. Elsewhere, an argument that we lack may still exist.
[[noreturn]] void rejectArgument(const Call& call, const std::string& keyword) {
    std::vector<std::string> known;
    for (const Parameter& parameter : call.operation().parameters)
        known.push_back(parameter.name);
    const std::string closest = closestName(keyword, known);
    const std::string hint = closest.empty() ? "" : fmt::format("; did you mean `{}`?", closest);
    const std::string what = keyword.empty() ? "so many arguments" : fmt::format("the argument `{}`", keyword);
    if (call.api() != Api::Plain)
        throw PythonError("TypeError", "{}() does not take {}{}", call.name(), what, hint);
    throw Unsupported("`{}` with {} is not supported{}", call.name(), what, hint);
}

} // namespace

std::vector<Object> valuesOf(const Arguments& arguments) {
    return std::vector<Object>(std::from_range, arguments | std::views::transform(&Argument::value));
}

Call::Call(Spelt spelt, const Arguments& arguments, Site site, std::string code, Context& context)
    : effect(spelt.operation->effect),
      spelt_(spelt),
      site_(std::move(site)),
      code_(std::move(code)),
      context_(&context) {
    const std::vector<Parameter>& parameters = operation().parameters;
    for (const Parameter& parameter : parameters) {
        if (gathers(parameter))
            arguments_.push_back(gathersKeywords(parameter) ? Object(std::make_shared<Dict>()) : Object::tuple({}));
        else
            arguments_.push_back(parameter.fallback.value_or(None{}));
    }
    given_.resize(parameters.size());
    read_.resize(parameters.size());
    const std::size_t firstBound = spelling().form == Form::Transform ? 1 : 0;
    std::size_t nextPositional = firstBound;
    for (const Argument& argument : arguments)
        bind(argument, nextPositional);
    for (std::size_t i = firstBound; i < parameters.size(); ++i)
        if (!given_[i] && !parameters[i].fallback && !gathers(parameters[i]))
            throw PythonError("TypeError", "{}() needs the argument `{}`", name(), parameters[i].name);
}

void Call::bind(const Argument& argument, std::size_t& nextPositional) {
    const std::vector<Parameter>& parameters = operation().parameters;
    const bool byKeyword = !argument.keyword.empty();
    std::size_t index = byKeyword ? indexOf(argument.keyword) : nextPositional;
    if (byKeyword && index == parameters.size() && index > 0) {
        if (gathersKeywords(parameters.back()))
            --index;
        else if (nextPositional == 0 && namesTheImage(spelling(), argument.keyword))
            index = 0;
    }
    if (index == parameters.size() ||
        (byKeyword ? isOfOtherLibrary(spelling(), argument.keyword)
                   : gathersKeywords(parameters[index]) || parameters[index].isKeywordOnly))
        rejectArgument(*this, argument.keyword);

    const Parameter& parameter = parameters[index];
    if (gathersKeywords(parameter)) {
        (*arguments_[index].get<DictRef>())->set(argument.keyword, argument.value);
    } else if (gathers(parameter)) {
        (*arguments_[index].get<SequenceRef>())->items.push_back(argument.value);
    } else {
        if (given_[index])
            throw PythonError("TypeError", "{}() got two values for `{}`", name(), parameter.name);
        arguments_[index] = argument.value;
        nextPositional += byKeyword ? 0 : 1;
    }
    given_[index] = true;
    if (argument.site.value.isWritten())
        site_.arguments.push_back(
            {std::string(withoutStars(parameter.name)), byKeyword, argument.site.whole, argument.site.value});
}

std::size_t Call::indexOf(std::string_view parameter) const {
    const std::vector<Parameter>& parameters = operation().parameters;
    const auto found = std::ranges::find_if(parameters, [&](const Parameter& candidate) {
        return withoutStars(candidate.name) == parameter || candidate.alias == parameter;
    });
    return static_cast<std::size_t>(found - parameters.begin());
}

std::string_view Call::name() const {
    return std::string_view(spelling().name).substr(spelling().name.rfind('.') + 1);
}

const Object& Call::operator[](std::string_view parameter) const {
    const std::size_t index = indexOf(parameter);
    read_.at(index) = true;
    return arguments_[index];
}

const Object* Call::find(std::string_view parameter) const {
    const std::size_t index = indexOf(parameter);
    return index < arguments_.size() ? &(*this)[parameter] : nullptr;
}

bool Call::wasGiven(std::string_view parameter) const {
    return given_.at(indexOf(parameter));
}

const Value& Call::image() const {
    if (first().value() == nullptr)
        throw PythonError("TypeError", "{} needs an image, not {}", name(), first().typeName());
    return *first().value();
}

const Value& Call::image(Kind kind) const {
    if (first().value() == nullptr || first().value()->kind != kind) {
        constexpr std::array wanted = {"a PIL image", "an ndarray", "a tensor"};
        throw PythonError("TypeError", "{} needs {}, not {}", name(), wanted.at(static_cast<std::size_t>(kind)),
                          first().typeName());
    }
    return image();
}

void Call::requireDefaults(std::initializer_list<std::string_view> parameters) const {
    for (const std::string_view parameter : parameters)
        if (!(*this)[parameter].equals(operation().parameters[indexOf(parameter)].fallback.value_or(None{})))
            throw Unsupported("`{}` with `{}={}` is not supported", name(), parameter, (*this)[parameter].repr());
}

void Call::requireAllRead() const {
    // torchvision's signatures are described in full, and some of their arguments matter only for some inputs.
    if (api() != Api::Plain || spelling().form == Form::Transform)
        return;
    // These change no values.
    constexpr std::array idle = {"device",       "map_location", "non_blocking", "force",
                                 "weights_only", "fix_imports",  "encoding",     "name"};
    for (std::size_t i = 1; i < given_.size(); ++i) {
        const Parameter& parameter = operation().parameters[i];
        if (given_[i] && !read_[i] && parameter.fallback && !parameter.mayBeIdle &&
            !std::ranges::contains(idle, parameter.name))
            requireDefaults({parameter.name});
    }
}

Call Call::withImage(Object image) const {
    Call call = *this;
    call.arguments_.front() = std::move(image);
    return call;
}

Value Call::inPlace(const Value& target, const Value& computed) {
    for (int axis = 0; axis < target.ndim(); ++axis)
        if (target.pythonLayout.strides[axis] == 0 && target.shape()[axis] > 1)
            throw Unsupported("writing to an expanded or broadcast array is not supported; copy it first");
    wroteInPlace_ = true;
    Value result = target;
    result.array = computed.array;
    result.meaning = computed.meaning;
    return result;
}

} // namespace rangelens
