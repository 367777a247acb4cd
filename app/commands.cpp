#include "app/commands.h"

#include "core/analysis/axes.h"
#include "core/analysis/labels/role.h"
#include "core/array/error.h"
#include "core/io/files.h"
#include "core/report/terminal.h"

#include <cctype>
#include <charconv>
#include <cstdio>
#include <system_error>

namespace rangelens {
namespace {

/// Negative seeds wrap around, as in torch.
std::uint64_t seedFrom(const std::string& text) {
    const auto parse = [&](auto number) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error != std::errc() || end != text.data() + text.size())
            throw Refusal("--seed takes a whole number of up to 64 bits, not \"{}\"", text);
        return static_cast<std::uint64_t>(number);
    };
    return text.starts_with('-') ? parse(std::int64_t{}) : parse(std::uint64_t{});
}

std::pair<std::string, std::string> settingFrom(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == text.size())
        throw Refusal("--set takes NAME=VALUE, such as args.size=224, not \"{}\"", text);
    return {text.substr(0, equals), text.substr(equals + 1)};
}

} // namespace

Program programFrom(const Options& options) {
    Program program{.code = options.codeFile.empty() ? options.code : readText(options.codeFile),
                    .result = options.result,
                    .seed = seedFrom(options.seed),
                    .draws = options.draws,
                    .timeLimit = options.timeLimit,
                    .file = options.codeFile};
    for (const std::string& setting : options.settings)
        program.settings.push_back(settingFrom(setting));
    return program;
}

Severity failingSeverity(const Options& options) {
    return options.failOn == "warning" ? Severity::Warning : Severity::Error;
}

std::optional<Role> roleFrom(const Options& options) {
    if (options.role.empty())
        return {};
    return options.role == "mask" ? Role::Mask : Role::Image;
}

Inputs choicesFrom(const Options& options) {
    Inputs inputs{.role = roleFrom(options).value_or(Role::Image)};
    if (!options.entry.empty())
        inputs.entry = options.entry.starts_with('[') ? options.entry : '[' + Object(options.entry).repr() + ']';
    for (const char letter : options.axes)
        inputs.axes += static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    if (!options.mask.empty())
        inputs.mask = std::make_shared<InputFile>(options.mask);
    return inputs;
}

Inputs inputsFrom(const Options& options) {
    Inputs inputs = choicesFrom(options);
    inputs.file = std::make_shared<InputFile>(options.files.front());
    if (options.role.empty() && !inputs.mask)
        guessRoleOf(inputs);
    // A mistyped option should not pass just because this program never uses it.
    if (inputs.mask)
        inputs.mask->format();
    if (!inputs.entry.empty())
        inputs.file->value(inputs.entry);
    if (!inputs.axes.empty())
        checkAxisOrder(inputs.file->value(inputs.entry), inputs.axes);
    return inputs;
}

void checkIsNoInput(const std::string& output, const Options& options) {
    std::vector<std::string> inputs = options.files;
    inputs.insert(inputs.end(), {options.mask, options.codeFile});
    for (const std::string& input : inputs) {
        std::error_code missing;
        if (std::filesystem::equivalent(output, input, missing))
            throw FileError("{}: writing it would overwrite the input {}; choose another name", output, input);
    }
}

void checkWasAnswered(const Trace& trace) {
    if (!trace.problem || trace.problem->cause == Problem::Cause::Raises)
        return;
    const Problem& problem = *trace.problem;
    if (problem.cause == Problem::Cause::File)
        throw Refusal("{}", problem.message);
    std::string message = problem.describe();
    if (problem.span.isWritten()) {
        const std::string_view code = trace.sources.find(problem.span.file)->second;
        message = (problem.span.file.empty() ? "" : std::string(problem.span.file) + ", ") + message + "\n    " +
                  onOneLine(code.substr(std::min<std::size_t>(problem.span.begin, code.size()),
                                        problem.span.end - problem.span.begin),
                            76);
    }
    if (problem.cause == Problem::Cause::Undefined && !message.contains("--set"))
        message += fmt::format("\nTo give it a value here, add --set {}=VALUE.", problem.name);
    if (const std::string_view advice = problem.tracingAdvice(); !advice.empty())
        message += fmt::format("\n{}", advice);
    throw Refusal("{}", message);
}

void printReport(std::string_view report) {
    if (std::fwrite(report.data(), 1, report.size(), stdout) != report.size() || std::fflush(stdout) != 0)
        throw FileError("cannot write the report: {}", std::generic_category().message(errno));
}

} // namespace rangelens
