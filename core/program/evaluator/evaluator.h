#pragma once

#include "core/ops/call.h"
#include "core/program/evaluator/loader_binding.h"
#include "core/program/evaluator/open_images.h"
#include "core/program/evaluator/recorder.h"
#include "core/program/evaluator/scope.h"
#include "core/program/evaluator/scoped.h"
#include "core/program/run.h"

#include <chrono>
#include <deque>
#include <set>

namespace rangelens {

/// Runs one program. Its parts are in the evaluate_*.cpp files; choosing the result is `ResultFinder`'s job.
class Evaluator : public Context {
public:
    Evaluator(const Program& program, const Inputs& inputs, std::stop_token stop, LoaderBinding::Claims claims = {});
    ~Evaluator() override;
    Evaluator(const Evaluator&) = delete;
    Evaluator& operator=(const Evaluator&) = delete;

    /// Gives what the program's own statements gave, the likeliest result last.
    std::vector<Object> run(const Node& root);
    /// An expression from outside the program, such as a setting.
    Object evaluateText(const std::string& label, const std::string& code);
    std::optional<Object> setting(std::string_view name);
    /// Unless it is `onlyToShow`, no other argument can stand for that file afterwards.
    Object openFile(Source source, bool onlyToShow = false);
    /// The argument that a loader would take for this file.
    Object pathOf(Source source) const;
    Object callWith(const Object& callable, const Arguments& arguments, const Node& node);
    Object attributeOf(const Object& object, const std::string& name, const Node& node);
    /// Without running `__init__`.
    Object newInstance(std::shared_ptr<UserClass> type);
    /// Throws Halt at the limit, and once the run is to stop.
    void spend(Index steps);

    Scope& globals() { return *globals_; }
    /// What `self` is outside any class.
    const Object& bareSelf() const { return bareSelf_; }
    /// The `Compose` that was made last, wherever that was. None if there is none.
    const Object& lastPipeline() const { return lastPipeline_; }
    /// Takes the exception that is on its way out, if there is one.
    std::optional<Object> takeRaised() { return std::exchange(raised_, std::nullopt); }
    const LoaderBinding& loaderBinding() const { return loaderBinding_; }
    bool wasApplied(const Transform& transform) const {
        return applied_.contains(transform.construction.site().whole.begin);
    }
    Recorder& recorder() { return recorder_; }
    bool measuresValues() const { return measuresValues_; }

    Object invoke(const Object& callable, const std::vector<Object>& arguments) override;
    Object perform(Call& call) override;
    const InputFile& file() override;
    Randomness& randomness() override;
    bool loadsTruncatedImages() const override { return loadsTruncatedImages_; }
    Object opaqueViewOf(const Call& call, std::string message) override;

private:
    using Kind = Node::Kind;
    /// `Uncertain`: a `break` or `continue` under a condition that is not known. `Abandoned`: the same for `return`, or
    /// for `raise`. For both, the frame's `returned` is the cause.
    enum class Flow : std::uint8_t { Next, Return, Break, Continue, Uncertain, Abandoned };

    struct Frame {
        Scope* scope = nullptr;
        const UserFunction* function = nullptr;
        Object returned = {};
        /// The number of files that had been opened when it began, or when its loop over files did.
        int loadsAtStart = 0;
        bool loopsOverFiles = false;
    };

    /// Counts a step and a level of nesting against the limits.
    class Descent {
    public:
        Descent(Evaluator& evaluator, const Node& node);
        ~Descent();
        Descent(const Descent&) = delete;
        Descent& operator=(const Descent&) = delete;

    private:
        Evaluator* evaluator_;
        const Node* outerNode_;
    };

    // evaluator.cpp
    Scope* newScope(Scope* outer);
    Object keep(Object container);
    /// Runs `body`, and turns what it throws into an unknown made from `inputs`.
    Object attempt(Span span, const std::vector<Object>& inputs, const std::function<Object()>& body);

    // evaluate_name.cpp
    Object evaluateName(const Node& node);
    Object evaluateMember(const Node& node);
    std::optional<Object> implicitName(const std::string& name);
    Object libraryName(const std::string& name, const Node& node) const;
    Object memberOfUnknown(const Unknown& unknown, const Node& node) const;
    Object memberOfUserObject(const Object& object, const Scope& members, const std::string& name, const Node& node);
    Object methodOf(const Object& object, const std::string& name, const Node& node);

    // evaluate_expression.cpp
    Object evaluate(const Node& node);
    Object evaluateKind(const Node& node);
    Object evaluateOpaque(const Node& node);
    Object handedOver(const Object& held, const Node& reference);
    Object evaluateInto(std::string_view variable, const Node& node);
    Object evaluateSequence(const Node& node);
    std::optional<Object> addPair(const Node& pair, Dict& dict);
    Object evaluateDict(const Node& node);
    Object evaluateChain(const Node& node);
    Object evaluateLogic(const Node& node);
    Object evaluateConditional(const Node& node);
    Object evaluateComprehension(const Node& node);
    std::optional<Object> runClauses(const Node& node, std::size_t clause, const Object& result);
    Object operate(const std::string& function, const std::vector<Object>& operands, const Node& node);
    /// A bool, or an unknown.
    Object truthOf(const Object& object, const Node& node);
    /// A list, or an unknown.
    Object itemsOf(const Object& object, const Node& node);

    // evaluate_call.cpp
    Object evaluateCall(const Node& node);
    std::optional<Object> evaluateArguments(const Node& node, const Object& callee, Arguments& arguments);
    std::optional<Object> spreadArgument(const Node& node, Arguments& arguments);
    Object callLibrary(const std::string& name, const Arguments& given, const Node& node);
    Object callTransform(const Transform& transform, const Arguments& arguments);
    Object callUnknown(const Unknown& callee, const Arguments& arguments, const Node& node);
    Object load(const Spelt& loader, Arguments arguments, const Node& node);
    Object runLibrary(const Spelt& spelt, const Arguments& given, const Node& node);
    bool isConsumer(const Unknown& callee, const Arguments& arguments, const Node& node) const;
    Step stepAt(const Call& call) const;
    Object recordResult(Call& call, const Object& result);
    void tagLoaded(const Object& loaded);

    // evaluate_definition.cpp
    Object defineFunction(const Node& node);
    Object decorated(const Object& function);
    Object defineClass(const Node& node);
    Object callFunction(const UserFunction& function, const Arguments& arguments, const Node& node);
    void bindParameters(const UserFunction& function, const Arguments& arguments, Scope& scope);
    Object instantiate(const std::shared_ptr<UserClass>& type, const Arguments& arguments, const Node& node);
    /// Empty unless `callable` is one of Python's own helpers: `partial`, one that it made, or a namespace.
    std::optional<Object> callHelperClass(const Object& callable, const Arguments& arguments, const Node& node);
    Object superObject(const Node& node);

    // evaluate_statement.cpp
    Flow execute(const Node& node);
    Flow executeBlock(const Node& node);
    Flow executeIf(const Node& node);
    Flow executeUnknownIf(const Node& node, const Unknown& condition);
    /// Ends the function with an unknown, since what it does from here on is not known.
    Flow abandon(Unknown cause);
    /// Whether the block ends the work on this sample: it raises, or passes over a file that has not been opened yet.
    bool givesUp(const Node& block) const;
    static bool leavesEarly(const Node& block);
    Flow executeLoop(const Node& node);
    Flow executeUnknownLoop(const Node& node, const Unknown& cause);
    Flow skipLoop(const Node& node, const Unknown& cause);
    Flow executeSimple(const Node& node);
    void executeExpression(const Node& node);
    void executeOuter(const Node& node);
    void executeImport(const Node& node);
    void noteOutcome(const Object& value);

    // evaluate_exception.cpp
    Flow executeTry(const Node& node);
    Flow handle(const Node& handlers, const Object& error);
    Flow doubtHandlers(const Node& node, Unknown cause, Flow flow);
    Flow executeRaise(const Node& node);
    Flow raiseFrom(const Node& node, const std::string& type, const std::string& message);
    Flow executeWith(const Node& node);

    // evaluate_assignment.cpp
    Object executeAssignment(const Node& node);
    Object executeAugment(const Node& node);
    void executeDelete(const Node& node);
    /// Gives what the statement changed: the value, or the container that it went into.
    Object assign(const Node& target, const Object& value, const Node& statement);
    void assignAttribute(const Node& target, const Object& value);
    /// An iterator that waits in a variable would see later changes to its lists, and here it has all its items
    /// already.
    void spoilWaitingIterators(const Node& change);
    void unpack(const Node& target, const Object& value, const Node& statement);
    Object assignItem(const Node& target, const Object& container, const Object& index, const Object& value,
                      const Node& statement);

    // evaluate_effects.cpp
    /// Makes whatever code that is not run might have changed unknown. Gives what stands in for its value.
    Object spoilEffects(const Node& node, const Unknown& cause);
    /// The same for an expression. A plain reference gives its real value.
    Object shadowOf(const Node& node, const Unknown& cause);
    /// Evaluates what Python may never reach, so that an exception in it is none of the program's.
    Object perhaps(const Node& node, const Unknown& cause);
    void spoil(const Object& object, const Unknown& cause);
    void spoilWithContents(const Object& object, const Unknown& cause);
    void spoilTarget(const Node& target, const Unknown& cause);
    void spoilUnrunCall(const Object& callee, Arguments arguments, const Unknown& cause, const Node& node);
    void spoilUnrunFunction(const UserFunction& function, const Arguments& arguments, const Unknown& cause);
    void spoilUnrunTransform(const Transform& transform, const Arguments& arguments, const Unknown& cause,
                             const Node& node);
    void spoilLibraryCall(const std::string& name, const Arguments& arguments, const Unknown& cause, const Node& node);
    void spoilUnknownCall(const Unknown& callee, const Arguments& arguments, const Unknown& cause, const Node& node);

    const Program* program_;
    const Inputs* inputs_;
    std::stop_token stop_;
    Recorder recorder_;
    LoaderBinding loaderBinding_;
    std::unique_ptr<Randomness> randomness_;

    std::deque<Scope> scopes_;
    /// Held so that they can be emptied at the end, since lists may contain themselves.
    std::vector<Object> containers_;
    std::deque<SyntaxTree> outsideTrees_;
    std::map<std::string, Object, std::less<>> settings_;
    std::vector<std::string> starImports_;
    Scope* globals_;
    Object bareSelf_;
    Object lastPipeline_;
    Frame* frame_ = nullptr;
    const Node* root_ = nullptr;
    const Node* node_ = nullptr;
    /// The expression that is running as a statement, for its effects alone.
    const Node* statement_ = nullptr;

    std::vector<Object> outcomes_;
    /// What was only handed to something that is skipped, such as `plt.imshow`.
    std::vector<Object> consumed_;
    /// The exception on its way out. Nothing runs until a handler takes it.
    std::optional<Object> raised_;
    /// The first thing that was skipped in the innermost `try`, and may raise.
    std::optional<Unknown> skipped_;
    /// An unknown, once a skipped statement may have changed how the libraries behave.
    Object settingInDoubt_;
    std::vector<const Node*> unrunFunctions_;
    std::vector<Object> waitingIterators_;
    /// By where they are constructed.
    std::set<int> applied_;
    OpenImages openImages_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    /// A hash of what the expression being evaluated has read so far.
    std::size_t provenance_ = 0;
    int loads_ = 0;
    /// Those whose argument is not `path` or `mask_path`.
    int loadsByStandIn_ = 0;
    bool loadsTruncatedImages_ = false;
    /// The exception whose handler is running.
    const Object* handling_ = nullptr;
    Span application_;
    Source loading_ = Source::File;
    Index steps_ = 0;
    int depth_ = 0;
    int calls_ = 0;
    bool measuresValues_ = false;
};

} // namespace rangelens
