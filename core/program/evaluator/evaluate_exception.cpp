#include "core/program/evaluator/evaluator.h"
#include "core/program/evaluator/wording.h"

#include <algorithm>
#include <array>

namespace rangelens {
namespace {

/// The other names that catch an exception, beside those that catch all.
constexpr std::array<std::pair<std::string_view, std::string_view>, 13> exceptionBases = {{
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

Evaluator::Flow Evaluator::executeTry(const Node& node) {
    Flow flow = [&] {
        const Scoped trying(frame_->openTries, frame_->openTries + 1);
        return execute(node[0]);
    }();
    if (const std::optional<Object> error = std::exchange(caught_, std::nullopt)) {
        const std::string& type = asUnknown(*error)->problem.type;
        const Object* own = frame_->scope->find(type);
        const UserClass* ownType = own != nullptr ? foreignAs<UserClass>(*own) : nullptr;
        const Unknown* base = ownType != nullptr ? asUnknown(ownType->libraryBase) : nullptr;
        const auto& handlers = node[1].children;
        const auto handler = std::ranges::find_if(handlers, [&](const Node& item) {
            return catches(item, type) || (base != nullptr && catches(item, base->problem.name));
        });
        const Scoped handling(handling_, &*error);
        frame_->returned = handler == handlers.end() ? *error : Object();
        flow = handler == handlers.end() ? Flow::Return : execute((*handler)[1]);
    } else if (flow == Flow::Next) {
        flow = execute(node[2]);
    }
    const Flow finally = execute(node[3]);
    return finally == Flow::Next ? flow : finally;
}

Evaluator::Flow Evaluator::executeRaise(const Node& node) {
    // `raise` or `raise error`, as opposed to `raise ValueError`.
    const bool raisesAgain = node[0].is(Kind::Absent) || (node[0].is(Kind::Name) && node[0].name.front() >= 'a');
    if (raisesAgain && handling_ != nullptr) {
        frame_->returned = mattering(*handling_);
        caught_ = frame_->openTries > 0 ? std::optional(frame_->returned) : std::nullopt;
        return Flow::Return;
    }
    const Node& exception = node[0].is(Kind::Call) ? node[0][0] : node[0];
    const bool hasText = node[0].is(Kind::Call) && node[0].children.size() > 1 && node[0][1].is(Kind::Constant) &&
                         node[0][1].constant.is<std::string>();
    frame_->returned = attempt(node.span, {}, [&]() -> Object {
        throw PythonError(exception.name.empty() ? "RuntimeError" : exception.name, "{}",
                          hasText ? node[0][1].constant.toString() : "the code raises this itself");
    });
    foreignAs<Unknown>(frame_->returned)->matters = true;
    return Flow::Return;
}

} // namespace rangelens
