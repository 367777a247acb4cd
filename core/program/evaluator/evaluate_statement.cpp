#include "core/program/evaluator/evaluator.h"
#include "core/program/evaluator/wording.h"

#include <algorithm>

namespace rangelens {
namespace {

bool containsNode(const Node& node, const std::function<bool(const Node&)>& matches) {
    if (matches(node))
        return true;
    return !node.is(Node::Kind::Function) &&
           std::ranges::any_of(node.children, [&](const Node& child) { return containsNode(child, matches); });
}

/// Code that opens an image runs once per file, so it runs for ours, whatever list or check of file names is around it.
bool opensAnImage(const Node& block) {
    return containsNode(block, [](const Node& node) {
        if (!node.is(Node::Kind::Call))
            return false;
        const std::string_view callee = node[0].text;
        return callee.ends_with("Image.open") || callee.ends_with("imread") || callee.ends_with("_image") ||
               callee == "np.load";
    });
}

bool asksAboutFiles(const Node& condition) {
    constexpr std::array checks = {"exists", "isfile", "is_file", "endswith", "suffix", "splitext"};
    return std::ranges::any_of(checks, [&](const char* check) { return mentions(condition.text, check); });
}

/// A guard that gives up on the sample, by `return None` or by trying another, has no image to show.
bool returnsSomething(const Node& node) {
    if (!node.is(Node::Kind::Return) || node[0].is(Node::Kind::Absent))
        return false;
    return !node[0].is(Node::Kind::Constant) && !mentions(node.text, "__getitem__") &&
           !node[0].text.starts_with("self[");
}

bool leavesLoop(const Node& node) {
    return node.is(Node::Kind::Break) || node.is(Node::Kind::Continue);
}

} // namespace

void Evaluator::noteOutcome(const Object& value) {
    if (frame_->scope == globals_)
        outcomes_.push_back(value);
}

Evaluator::Flow Evaluator::execute(const Node& node) {
    const Descent descent(*this, node);
    switch (node.kind) {
    case Kind::Block: return executeBlock(node);
    case Kind::If: return executeIf(node);
    case Kind::For:
    case Kind::While: return executeLoop(node);
    case Kind::Try: return executeTry(node);
    case Kind::Raise: return executeRaise(node);
    case Kind::Break: return Flow::Break;
    case Kind::Continue: return Flow::Continue;
    case Kind::Return: frame_->returned = evaluate(node[0]); return Flow::Return;
    case Kind::Delete: executeDelete(node); return Flow::Next;
    case Kind::Import: executeImport(node); return Flow::Next;
    default: return executeSimple(node);
    }
}

Evaluator::Flow Evaluator::executeBlock(const Node& node) {
    for (const Node& statement : node.children) {
        const Flow flow = execute(statement);
        if (flow != Flow::Next)
            return flow;
        if (caught_) {
            frame_->returned = *caught_;
            return Flow::Return;
        }
    }
    return Flow::Next;
}

void Evaluator::executeOuter(const Node& node) {
    for (const Node& name : node[0].is(Kind::Tuple) ? node[0].children : node.children)
        if (frame_->scope != globals_)
            frame_->scope->borrowed[name.name] = node.name == "global" ? globals_ : frame_->scope->outer;
}

void Evaluator::executeExpression(const Node& node) {
    const Scoped running(statement_, &node);
    const Object value = evaluate(node);
    if (!node.is(Kind::Call))
        return noteOutcome(value);
    const bool changesVariable = value.isNone() && node[0].is(Kind::Attribute) && node[0][0].is(Kind::Name);
    noteOutcome(changesVariable ? evaluate(node[0][0]) : value);
}

Evaluator::Flow Evaluator::executeSimple(const Node& node) {
    if (node.is(Kind::Opaque) && node.name == "`yield`") {
        frame_->returned = evaluate(node);
        return Flow::Return;
    }
    if (node.is(Kind::Outer)) {
        executeOuter(node);
    } else if (node.is(Kind::Class) || (node.is(Kind::Function) && !node.name.empty())) {
        const Object defined = node.is(Kind::Class) ? defineClass(node) : defineFunction(node);
        const bool isSetter = node.is(Kind::Function) && foreignAs<UserFunction>(defined)->isDecorated("setter");
        frame_->scope->set(isSetter ? setterOf(node.name) : node.name, defined);
        noteOutcome(defined);
    } else if (node.is(Kind::Augment)) {
        noteOutcome(executeAugment(node));
    } else {
        executeExpression(node);
    }
    return Flow::Next;
}

void Evaluator::executeImport(const Node& node) {
    if (node.name == "*")
        starImports_.push_back(node.constant.toString());
    else
        frame_->scope->set(node.name, libraryName(node.constant.toString(), node));
}

Evaluator::Flow Evaluator::executeIf(const Node& node) {
    const Object truth = truthOf(evaluate(node[0]), node[0]);
    const Unknown* unknown = asUnknown(truth);
    if (unknown == nullptr)
        return execute(node[truth.toBool() ? 1 : 2]);
    if (asksAboutFiles(node[0]) && opensAnImage(node[1]) != opensAnImage(node[2]))
        return execute(node[opensAnImage(node[1]) ? 1 : 2]);

    Unknown cause = *unknown;
    cause.matters = cause.matters || opensAnImage(node);
    spoilEffects(node[1], cause);
    spoilEffects(node[2], cause);
    if (unknown->problem.cause == Problem::Cause::Raises || containsNode(node, returnsSomething)) {
        cause.matters = true;
        frame_->returned = wrap(cause);
        return Flow::Return;
    }
    if (!containsNode(node, leavesLoop) || asksAboutFiles(node[0]))
        return Flow::Next;
    frame_->returned = wrap(cause);
    return Flow::Uncertain;
}

Evaluator::Flow Evaluator::executeUnknownLoop(const Node& node, const Unknown& cause) {
    const Node& body = node[node.children.size() - 2];
    if (node.is(Kind::For) && opensAnImage(body)) {
        assign(node[0], wrap(cause), node);
        const Flow flow = execute(body);
        if (flow != Flow::Uncertain)
            return flow == Flow::Return ? flow : Flow::Next;
    }
    spoilEffects(node, cause);
    if (!containsNode(node, returnsSomething))
        return Flow::Next;
    frame_->returned = wrap(cause);
    return Flow::Return;
}

Evaluator::Flow Evaluator::executeLoop(const Node& node) {
    const bool isFor = node.is(Kind::For);
    const Object source = isFor ? evaluate(node[1]) : Object();
    // A list is not copied, since the loop sees what its body adds or takes out.
    const Object items = !isFor || source.items() != nullptr ? source : itemsOf(source, node[1]);
    for (std::size_t turn = 0;; ++turn) {
        const Object goesOn = !isFor                     ? truthOf(evaluate(node[0]), node[0])
                              : items.items() != nullptr ? Object(turn < items.items()->size())
                                                         : items;
        if (const Unknown* unknown = asUnknown(goesOn))
            return executeUnknownLoop(node, *unknown);
        if (!goesOn.toBool())
            return execute(node.children.back());
        if (isFor)
            assign(node[0], Object((*items.items())[turn]), node);
        const Flow flow = execute(node[node.children.size() - 2]);
        if (flow == Flow::Uncertain)
            spoilEffects(node, *asUnknown(std::exchange(frame_->returned, None{})));
        if (flow != Flow::Next && flow != Flow::Continue)
            return flow == Flow::Return ? flow : Flow::Next;
    }
}

} // namespace rangelens
