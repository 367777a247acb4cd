#include "core/program/evaluator/evaluator.h"
#include "core/program/evaluator/skipped_calls.h"
#include "core/program/evaluator/wording.h"

#include <algorithm>
#include <array>

namespace rangelens {
namespace {

/// The other names that catch an exception, beside those that catch all.
constexpr std::array<std::pair<std::string_view, std::string_view>, 14> exceptionBases = {{
    {"AxisError", "IndexError"},
    {"AxisError", "ValueError"},
    {"FileNotFoundError", "OSError"},
    {"IndexError", "LookupError"},
    {"KeyError", "LookupError"},
    {"NotImplementedError", "RuntimeError"},
    {"OSError", "EnvironmentError"},
    {"OSError", "IOError"},
    {"OverflowError", "ArithmeticError"},
    {"TiffFileError", "ValueError"},
    {"UFuncTypeError", "TypeError"},
    {"UnboundLocalError", "NameError"},
    {"UnidentifiedImageError", "OSError"},
    {"ZeroDivisionError", "ArithmeticError"},
}};

bool catches(const Node& handler, std::string_view type) {
    const auto isCaughtAsBase = [&](const auto& pair) { return pair.first == type && catches(handler, pair.second); };
    return handler[0].is(Node::Kind::Absent) || mentions(handler[0].text, type) ||
           mentions(handler[0].text, "Exception") || mentions(handler[0].text, "BaseException") ||
           std::ranges::any_of(exceptionBases, isCaughtAsBase);
}

} // namespace

Evaluator::Flow Evaluator::raiseFrom(const Node& node, const std::string& type, const std::string& message) {
    attempt(node.span, {}, [&]() -> Object { throw PythonError(type, "{}", message); });
    return Flow::Return;
}

Evaluator::Flow Evaluator::handle(const Node& handlers, const Object& error) {
    std::vector<std::string> types = {asUnknown(error)->problem.type};
    const Object* own = frame_->scope->find(types.front());
    if (const UserClass* type = own != nullptr ? foreignAs<UserClass>(*own) : nullptr) {
        types.append_range(type->baseNames);
        if (const Unknown* base = asUnknown(type->libraryBase))
            types.push_back(base->problem.name);
    }
    for (const Node& handler : handlers.children) {
        if (std::ranges::any_of(types, [&](const std::string& type) { return catches(handler, type); })) {
            const Scoped handling(handling_, &error);
            return execute(handler[1]);
        }
        const Object* named = handler[0].is(Kind::Name) ? frame_->scope->find(handler[0].name) : nullptr;
        if (handler[0].text.starts_with("self.") ||
            (named != nullptr && foreignAs<UserClass>(*named) == nullptr &&
             (asUnknown(*named) == nullptr || asUnknown(*named)->libraryName.empty())))
            return abandon(unsupportedAt(handler[0].span, "exception types in a variable are not supported"));
    }
    raised_ = error;
    return Flow::Return;
}

/// Something that was skipped in the body may have raised, and then a handler ran instead of the rest.
Evaluator::Flow Evaluator::doubtHandlers(const Node& node, Unknown cause, Flow flow) {
    const auto& handlers = node[1].children;
    const auto goesOn = [&](const Node& handler) { return !givesUp(handler[1]); };
    if (std::ranges::none_of(handlers, goesOn))
        return flow;
    cause.problem.message += ", and it decides whether `except` runs";
    for (const Node& block : {std::cref(node[0]), std::cref(node[1]), std::cref(node[2])})
        spoilEffects(block, cause);
    return flow != Flow::Next || leavesEarly(node[1]) ? abandon(cause) : flow;
}

Evaluator::Flow Evaluator::executeTry(const Node& node) {
    const std::optional<Unknown> skippedBefore = std::exchange(skipped_, std::nullopt);
    Flow flow = execute(node[0]);
    const std::optional<Unknown> skipped = skipped_;
    if (const std::optional<Object> error = std::exchange(raised_, std::nullopt))
        flow = handle(node[1], *error);
    else if (flow == Flow::Next)
        flow = execute(node[2]);
    if (skipped && !raised_)
        flow = doubtHandlers(node, *skipped, flow);
    skipped_ = skippedBefore ? skippedBefore : skipped_;

    const std::optional<Object> pending = std::exchange(raised_, std::nullopt);
    if (const Flow finally = execute(node[3]); finally != Flow::Next)
        return finally;
    raised_ = pending;
    return flow;
}

Evaluator::Flow Evaluator::executeRaise(const Node& node) {
    // `raise` or `raise error`, as opposed to `raise ValueError`.
    const bool raisesAgain = node[0].is(Kind::Absent) || (node[0].is(Kind::Name) && node[0].name.front() >= 'a');
    if (raisesAgain && handling_ != nullptr) {
        raised_ = *handling_;
        return Flow::Return;
    }
    if (raisesAgain)
        return abandon(unsupportedAt(node.span, "raising an exception that is in a variable is not supported"));
    const Node& exception = node[0].is(Kind::Call) ? node[0][0] : node[0];
    const bool hasText = node[0].is(Kind::Call) && node[0].children.size() > 1 && node[0][1].is(Kind::Constant) &&
                         node[0][1].constant.is<std::string>();
    return raiseFrom(node, exception.name.empty() ? "RuntimeError" : exception.name,
                     hasText                              ? node[0][1].constant.toString()
                     : exception.name == "AssertionError" ? "this assertion does not hold"
                                                          : "the code raises this itself");
}

Evaluator::Flow Evaluator::executeWith(const Node& node) {
    const Scoped running(statement_, &node[1]);
    const Object manager = evaluateInto(node[0].text, node[1]);
    const bool isOwn = foreignAs<Instance>(manager) != nullptr;
    const Object entered = isOwn ? callWith(attributeOf(manager, "__enter__", node), {}, node) : manager;
    if (!node[0].is(Kind::Absent))
        assign(node[0], entered, node);
    if (node[0].is(Kind::Name) && !raised_)
        loaderBinding_.noteAssignment(node[0].name, entered.value() == nullptr ? node[1].text : "");
    if (raised_)
        return Flow::Return;
    const Flow flow = execute(node[2]);
    const Unknown* unknown = asUnknown(manager);
    if (raised_ && (isOwn || (unknown != nullptr && !passesExceptions(unknown->origin)))) {
        raised_.reset();
        return abandon(unsupportedAt(node[1].span, "the body raises, and whether this `with` hides that is not known"));
    }
    if (isOwn)
        callWith(attributeOf(manager, "__exit__", node), {{None{}}, {None{}}, {None{}}}, node);
    else
        openImages_.leaveWith(manager);
    return flow;
}

} // namespace rangelens
