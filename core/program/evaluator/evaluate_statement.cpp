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

/// A guard that gives up on the sample, by `return None` or by trying another, has no image to show.
bool returnsSomething(const Node& node) {
    if (!node.is(Node::Kind::Return) || node[0].is(Node::Kind::Absent))
        return false;
    return !node[0].is(Node::Kind::Constant) && !mentions(node.text, "__getitem__") &&
           !node[0].text.starts_with("self[");
}

/// Unknown if `items` is.
Object hasItemAt(const Object& items, std::size_t index) {
    return items.items() != nullptr ? Object(index < items.items()->size()) : items;
}

bool leavesLoop(const Node& node) {
    return node.is(Node::Kind::Break) || node.is(Node::Kind::Continue);
}

} // namespace

bool Evaluator::leavesEarly(const Node& block) {
    return containsNode(block, [](const Node& node) { return node.is(Kind::Return) || leavesLoop(node); });
}

bool Evaluator::givesUp(const Node& block) const {
    if (!block.is(Kind::Block) || block.children.empty())
        return false;
    const Node& last = block.children.back();
    if (last.is(Kind::Raise) || (last.is(Kind::Call) && mentions("exit quit", last[0].name) && !last[0].name.empty()))
        return true;
    if (frame_->loopsOverFiles && last.is(Kind::Continue))
        return true;
    const bool isLoading = frame_->function == nullptr || opensAnImage((*frame_->function->node)[1]);
    return isLoading && last.is(Kind::Return) && !returnsSomething(last);
}

Evaluator::Flow Evaluator::abandon(Unknown cause) {
    cause.matters = true;
    frame_->returned = wrap(std::move(cause));
    return Flow::Abandoned;
}

void Evaluator::noteOutcome(const Object& value) {
    if (frame_->scope == globals_ && !raised_)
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
    case Kind::With: return executeWith(node);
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
    for (auto statement = node.children.begin(); statement != node.children.end(); ++statement) {
        const Flow flow = execute(*statement);
        if (raised_) {
            frame_->returned = *raised_;
            return Flow::Return;
        }
        if (flow == Flow::Abandoned && (frame_->scope != globals_ || &node != root_)) {
            const Unknown cause = *asUnknown(frame_->returned);
            for (const Node& rest : std::span(statement + 1, node.children.end())) {
                const Scoped running(statement_, &rest);
                spoilEffects(rest, cause);
            }
        }
        if (flow != Flow::Next)
            return flow;
    }
    return Flow::Next;
}

void Evaluator::executeOuter(const Node& node) {
    for (const Node& name : node[0].is(Kind::Tuple) ? node[0].children : node.children)
        if (frame_->scope != globals_) {
            Scope* holder = node.name == "global" ? globals_ : frame_->scope->outer;
            while (holder != globals_ && !holder->variables.contains(name.name))
                holder = holder->outer;
            frame_->scope->borrowed[name.name] = holder;
        }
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
    if (node.is(Kind::Opaque) && node.name == "`yield`")
        return abandon(*asUnknown(evaluate(node)));
    if (node.is(Kind::Outer)) {
        executeOuter(node);
    } else if (node.is(Kind::Class) || (node.is(Kind::Function) && !node.name.empty())) {
        const Object defined = node.is(Kind::Class) ? defineClass(node) : defineFunction(node);
        const bool isSetter =
            foreignAs<UserFunction>(defined) != nullptr && foreignAs<UserFunction>(defined)->isDecorated("setter");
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
    // Whether a module is installed is not known.
    if (const Object* module = frame_->scope->find(node.name);
        module != nullptr && asUnknown(*module) != nullptr && !skipped_)
        skipped_ = *asUnknown(*module);
}

Evaluator::Flow Evaluator::executeIf(const Node& node) {
    const Object truth = truthOf(evaluate(node[0]), node[0]);
    if (raised_)
        return Flow::Return;
    const Unknown* unknown = asUnknown(truth);
    return unknown == nullptr ? execute(node[truth.toBool() ? 1 : 2]) : executeUnknownIf(node, *unknown);
}

Evaluator::Flow Evaluator::executeUnknownIf(const Node& node, const Unknown& condition) {
    // A check of paths or settings is taken to let the chosen file through. A check of the image is not.
    const bool choosesFile = frame_->loopsOverFiles && frame_->loadsAtStart == loads_;
    for (const int branch : {1, 2}) {
        const Node& other = node[3 - branch];
        const bool isGuard =
            givesUp(other) && (other.children.back().is(Kind::Raise) || frame_->loadsAtStart == loads_);
        if (condition.stages.empty() &&
            (isGuard || (choosesFile && opensAnImage(node[branch]) && other.children.empty())))
            return execute(node[branch]);
    }
    Unknown cause = condition;
    cause.aliases.clear();
    cause.matters = cause.matters || opensAnImage(node);
    spoilEffects(node[1], cause);
    spoilEffects(node[2], cause);
    if (containsNode(node, [&](const Node& part) {
            return part.is(Kind::Return) || (part.is(Kind::Raise) && !cause.stages.empty());
        }))
        return abandon(cause);
    if (!containsNode(node, leavesLoop))
        return Flow::Next;
    frame_->returned = wrap(cause);
    return Flow::Uncertain;
}

Evaluator::Flow Evaluator::executeUnknownLoop(const Node& node, const Unknown& cause) {
    const Node& body = node[node.children.size() - 2];
    if (node.is(Kind::For) && opensAnImage(body)) {
        const Scoped looping(frame_->loopsOverFiles, true);
        const Scoped counting(frame_->loadsAtStart, loads_);
        const int standInsBefore = loadsByStandIn_;
        Unknown item = cause;
        item.identity = combined(item.identity, node.span.begin);
        assign(node[0], wrap(item), node);
        const Flow flow = execute(body);
        if (raised_ || (flow != Flow::Uncertain && loadsByStandIn_ > standInsBefore))
            return flow == Flow::Return || flow == Flow::Abandoned ? flow : Flow::Next;
    }
    return skipLoop(node, cause);
}

Evaluator::Flow Evaluator::skipLoop(const Node& node, const Unknown& cause) {
    spoilEffects(node, cause);
    return containsNode(node, [](const Node& part) { return part.is(Kind::Return); }) ? abandon(cause) : Flow::Next;
}

Evaluator::Flow Evaluator::executeLoop(const Node& node) {
    const bool isFor = node.is(Kind::For);
    const Object source = isFor ? evaluate(node[1]) : Object::tuple({});
    // A list is not copied, since the loop sees what its body adds or takes out.
    const Object items = source.items() != nullptr ? source : itemsOf(source, node[1]);
    for (std::size_t turn = 0;; ++turn) {
        const Object goesOn = isFor ? hasItemAt(items, turn) : truthOf(evaluate(node[0]), node[0]);
        if (raised_)
            return Flow::Return;
        if (source.is<DictRef>() && (*source.get<DictRef>())->entries.size() != items.items()->size())
            return raiseFrom(node[1], "RuntimeError", "the dict changed its size during the loop");
        if (const Unknown* unknown = asUnknown(goesOn))
            return executeUnknownLoop(node, *unknown);
        if (!goesOn.toBool())
            return execute(node.children.back());
        if (isFor)
            assign(node[0], Object((*items.items())[turn]), node);
        const Flow flow = execute(node[node.children.size() - 2]);
        if (flow == Flow::Uncertain)
            return skipLoop(node, Unknown(*asUnknown(std::exchange(frame_->returned, None{}))));
        if (flow == Flow::Abandoned)
            spoilEffects(node, Unknown(*asUnknown(frame_->returned)));
        if (flow == Flow::Break)
            return Flow::Next;
        if (!std::ranges::contains(std::array{Flow::Next, Flow::Continue}, flow))
            return flow;
    }
}

} // namespace rangelens
