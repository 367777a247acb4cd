// The RangeLens side of library.py: it times one job for each line of JSON on standard input.

#include "core/analysis/display/display.h"
#include "core/analysis/labels/labels.h"
#include "core/analysis/round_trip/difference.h"
#include "core/array/rearrange.h"
#include "core/io/arrays/npy_writer.h"
#include "core/program/evaluator/evaluator.h"
#include "core/recording/inference.h"

#include <nlohmann/json.hpp>

#include <chrono>
#include <iostream>

using namespace rangelens;

namespace {

using Json = nlohmann::json;
using Variables = std::map<std::string, Value>;

/// Every value stored, in a buffer of its own, of which nothing has been counted yet.
Array writtenOut(const Array& array) {
    const Layout place = Layout::denseLike(array.stored().layout);
    return viewOf(assemble(array.dtype(), array.size(), std::nullopt, {{place, array}}), place);
}

double secondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Value loaded(const Json& variable) {
    const Array array = InputFile(variable.at("file").get<std::string>()).value().array;
    const auto kind = variable.at("kind").get<std::string>();
    Value value = kind == "ndarray"  ? Value::ndarray(array)
                  : kind == "tensor" ? Value::tensor(array)
                                     : Value::pil(array, modeNamed(kind).value());
    value.meaning.source = Source::File;
    return value;
}

void analyse(const std::string& analysis, const std::vector<Value>& values) {
    const Value& first = values.front();
    if (analysis == "statistics") {
        statisticsOf(first);
    } else if (analysis == "labels") {
        labelTableOf(first);
    } else if (analysis == "difference") {
        differenceOf(first.array, values.back());
    } else {
        const Display display(first, statisticsOf(first), Mapping::Nominal);
        const ArrayBuilder pixels(DType::UInt8, {display.height(), display.width(), 4});
        display.render({0, display.height()}, {0, display.width()}, pixels.data<Rgba>());
    }
}

Json timed(const Json& job, const Variables& variables) {
    const Program program;
    const Inputs inputs{std::make_shared<const InputFile>(job.value("path", ""))};
    Evaluator evaluator(program, inputs, {});
    const SyntaxTree setup = parse(job.value("setup", ""));
    evaluator.run(setup.root);
    std::vector<Value> values;
    for (const Json& name : job.at("names")) {
        Value value = variables.at(name);
        if (byteSize(value.dtype()) <= 2)
            value.array = writtenOut(value.array);
        evaluator.globals().set(name, evaluator.recorder().record({.operation = &recordedOperation()}, value, false));
        values.push_back(std::move(value));
    }
    if (job.contains("analysis"))
        return {{"seconds", secondsOf([&] { analyse(job.at("analysis"), values); })}, {"writing", 0}};

    Object result;
    Json reply{{"seconds", secondsOf([&] { result = evaluator.evaluateText("the job", job.at("code")); })},
               {"writing", 0}};
    if (const std::optional<Unknown> unknown = blame({result}))
        return {{"error", unknown->problem.message}};
    if (const Value* value = result.value()) {
        const Array& array = value->array;
        const auto isInput = [&](const Value& input) { return input.array.stored().buffer == array.stored().buffer; };
        const auto& strides = array.stored().layout.strides;
        if (array.isTabled() || std::ranges::any_of(values, isInput) || std::ranges::count(strides, 0) > 0)
            reply["writing"] = secondsOf([&] { writtenOut(array); });
        if (job.contains("save"))
            writeNpy(job.at("save").get<std::string>(), array);
    }
    return reply;
}

} // namespace

int main() try {
    Variables variables;
    for (std::string line; std::getline(std::cin, line);) {
        const Json request = Json::parse(line);
        if (request.contains("file"))
            variables[request.at("name")] = loaded(request);
        std::cout << (request.contains("file") ? Json() : timed(request, variables)) << '\n' << std::flush;
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
