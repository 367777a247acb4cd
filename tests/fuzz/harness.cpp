#include "tests/fuzz/harness.h"

#include "core/array/error.h"
#include "core/io/files.h"
#include "core/report/json.h"
#include "core/report/markdown.h"
#include "core/report/tables.h"
#include "tests/fuzz/targets.h"

#include <array>

namespace rangelens {

std::span<const FuzzTarget* const> fuzzTargets() {
    static constexpr std::array targets = {&programTarget, &lessonTarget, &recordingTarget, &imageTarget,
                                           &npyTarget,     &npzTarget,    &torchTarget,     &safetensorsTarget};
    return targets;
}

std::filesystem::path sourcePath(std::string_view relative) {
    return std::filesystem::path(RANGELENS_SOURCE) / relative;
}

std::map<std::string, std::string> filesIn(const std::filesystem::path& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder))
        if (entry.is_regular_file())
            files[entry.path().filename()] = readText(entry.path());
    return files;
}

const std::map<std::string, std::string>& smallFiles() {
    static const auto files = [] {
        auto all = filesIn(sourcePath("tests/reference/data"));
        std::erase_if(all, [](const auto& file) { return file.second.size() > 8192; });
        return all;
    }();
    return files;
}

std::shared_ptr<const InputFile> fileHolding(std::string_view content) {
    const auto bytes = std::as_bytes(std::span(content));
    return std::make_shared<InputFile>("input", std::vector(bytes.begin(), bytes.end()));
}

std::vector<std::string> splitAt(std::string_view text, std::string_view separator) {
    std::vector<std::string> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        parts.emplace_back(text.substr(0, end));
        text.remove_prefix(end + separator.size());
    }
    parts.emplace_back(text);
    return parts;
}

std::string outcomeOf(const Value& value) {
    return fmt::format("{} {} {}", nameOf(value.kind), nameOf(value.dtype()), toText(value.shape()));
}

std::string outcomeOf(const Trace& trace) {
    if (!trace.problem)
        return outcomeOf(trace.stages.at(trace.result().value()).value);
    if (trace.problem->message.starts_with("RangeLens failed"))
        throw std::logic_error(trace.problem->message);
    return trace.problem->describe();
}

std::string reviewed(const std::string& code, const Inputs& inputs) {
    try {
        const Review review({.code = code}, inputs, {});
        toJson(review);
        toTables(review);
        toMarkdown(review, "input");
        return outcomeOf(review.trace);
    } catch (const LimitExceeded& limit) {
        return limit.what();
    }
}

} // namespace rangelens
