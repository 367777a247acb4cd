#include "core/program/run.h"

#include "core/array/label_planes.h"
#include "core/ops/effort.h"
#include "core/ops/randomness.h"
#include "core/program/engine.h"
#include "core/program/evaluator/result_finder.h"
#include "core/program/evaluator/wording.h"
#include "core/program/syntax/halt.h"

namespace rangelens {
namespace {

std::vector<Object> evaluateImages(const Program& program, const Inputs& inputs, const Node& root, Evaluator& evaluator,
                                   Trace& trace) {
    const EffortMeter meter([&](Index steps) { evaluator.spend(steps); });
    std::vector<Object> outcomes = evaluator.run(root);
    ResultFinder finder(evaluator, root, inputs.mask != nullptr);
    if (const std::optional<Object> error = evaluator.takeRaised())
        return {*error};
    if (mentions(program.result, "result") && evaluator.globals().find("result") == nullptr)
        evaluator.globals().set("result", finder.find(outcomes, true).back());
    if (!program.result.empty())
        outcomes = {evaluator.evaluateText("the result to show", program.result)};
    std::vector<Object> images = finder.find(outcomes, program.result.empty());
    finder.describe(trace);
    if (outcomes.empty() && inputs.mask && asUnknown(images.back()) == nullptr)
        images.push_back(evaluator.openFile(Source::Mask));
    if (const Value* last = images.back().value();
        program.endsAsPilImage && last != nullptr && last->kind != Kind::Pil) {
        const Object toPilImage = evaluator.callWith(Symbol{"torchvision.transforms.ToPILImage"}, {}, Node{});
        images.back() = evaluator.invoke(toPilImage, {images.back()});
    }
    return images;
}

void addWayOut(Problem& problem, const Node& root) {
    if (!problem.span.isWritten() && problem.message.starts_with("the code gives no image") && !root.children.empty())
        problem.span = root.children.back().span;
    if (problem.cause == Problem::Cause::Undefined && problem.suggestion.empty())
        problem.message += "; paste its definition too, or give it a value";
}

/// `claims` says which arguments stand for the files, and comes back empty unless others would do better.
Trace runOnce(const Program& program, const Inputs& inputs, const std::stop_token& stop,
              std::optional<LoaderBinding::Claims>& claims) {
    Trace trace{.code = program.code, .sources = {{program.file, program.code}}};
    SyntaxTree tree;
    Evaluator evaluator(program, inputs, stop, *claims);
    std::optional<Unknown> problem;
    std::vector<int> outputs;
    try {
        tree = parse(program.code, lastingFileName(program.file));
        const std::vector<Object> images = evaluateImages(program, inputs, tree.root, evaluator, trace);
        problem = blame(images);
        for (std::size_t i = 0; !problem && i < images.size(); ++i)
            outputs.push_back((*images[i].get<ArrayRef>())->stage);
    } catch (const Halt& halt) {
        problem = Unknown(halt.problem);
        problem->stages = evaluator.recorder().latest();
    } catch (const Refusal&) {
        problem = unknownFromCaught(tree.root.span);
    } catch (const std::bad_alloc&) {
        problem = unknownFromCaught(tree.root.span);
    } catch (const std::exception& error) {
        problem = unsupportedAt(tree.root.span, fmt::format("RangeLens failed on this code ({})", error.what()));
    }
    if (problem && problem->stages.empty() && problem->problem.cause == Problem::Cause::Raises)
        problem->stages = evaluator.recorder().latest();
    if (problem)
        addWayOut(problem->problem, tree.root);
    evaluator.recorder().finish(outputs, problem ? &*problem : nullptr, trace);
    trace.measuresValues = evaluator.measuresValues();
    trace.reseeds = evaluator.randomness().wasReseeded;
    trace.isRandom = evaluator.randomness().dependsOnSeed();
    const auto isWritten = [](const Stage& stage) { return stage.site.whole.isWritten(); };
    if (!trace.problem && !tree.root.children.empty() && program.result.empty() &&
        std::ranges::none_of(trace.stages, isWritten))
        trace.unchecked.push_back({"code", "No line of the code touched the file. End it with a transform, or with an "
                                           "image made from Image.open(path)."});
    claims = evaluator.loaderBinding().betterClaims(trace.problem);
    return trace;
}

class BuiltInEngine : public Engine {
public:
    Abilities abilities() const override { return {.runsEditedSources = true, .runsInParallel = true}; }
    Trace run(const Program& program, const Inputs& inputs, const std::stop_token& stop) const override {
        return runProgram(program, inputs, stop);
    }
};

} // namespace

void Inputs::describe(Value& loaded, Source source) const {
    loaded.meaning.source = source;
    loaded.meaning.role = source == Source::Mask ? Role::Mask : role;
    const bool hasAxes = source == Source::File && loaded.kind != Kind::Pil && std::ssize(axes) == loaded.ndim();
    if (hasAxes && axes != loaded.meaning.axes)
        loaded.assumeAxes(axes);
    if (!hasAxes && loaded.meaning.role == Role::Mask)
        recogniseStackOfMasks(loaded);
}

Program Program::edited(const Sources& files) const {
    Program changed = *this;
    for (const auto& [name, text] : files)
        (name == file ? changed.code : changed.editedFiles[name]) = text;
    return changed;
}

const Engine& builtInEngine() {
    static const BuiltInEngine engine;
    return engine;
}

Trace runProgram(const Program& program, const Inputs& inputs, const std::stop_token& stop) {
    std::optional<LoaderBinding::Claims> claims = LoaderBinding::Claims{};
    Trace trace = runOnce(program, inputs, stop, claims);
    // Once for the image, and once for the mask.
    for (int retries = 2; claims && retries > 0; --retries) {
        const bool lacksFile = trace.problem && trace.problem->cause == Problem::Cause::NoFile;
        Trace again = runOnce(program, inputs, stop, claims);
        if (!lacksFile || !again.problem || again.problem->message.contains("--mask"))
            trace = std::move(again);
    }
    return trace;
}

} // namespace rangelens
