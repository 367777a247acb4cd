#include "app/commands.h"
#include "app/progress.h"
#include "core/array/error.h"
#include "core/io/files.h"
#include "core/report/audit_reports.h"
#include "core/report/json.h"

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <csignal>

namespace rangelens {
namespace {

constexpr int exitInterrupted = 130;
volatile std::sig_atomic_t wasInterrupted = 0;

/// Checked before the work, so that a wrong name costs no time.
void checkOutput(const std::string& output, std::string_view format, const Dataset& dataset, const Options& options) {
    if (output.empty())
        return;
    checkIsNoInput(output, options);
    std::error_code missing;
    if (const auto folder = std::filesystem::absolute(output).parent_path();
        !std::filesystem::is_directory(folder, missing))
        throw FileError("Cannot write {}: there is no folder {}", output, folder.string());
    const auto isOutput = [&](const SampleFiles& files) {
        return std::filesystem::equivalent(output, dataset.folder / files.image, missing) ||
               std::filesystem::equivalent(output, dataset.maskFolder / files.mask, missing);
    };
    if (std::filesystem::exists(output, missing) && std::ranges::any_of(dataset.samples, isOutput))
        throw FileError("{}: writing it would overwrite a file of the dataset; choose another name", output);
    checkMayReplace(output, format);
}

Audit auditWithProgress(const std::shared_ptr<const Dataset>& dataset, const AuditRequest& request) {
    // Each file needs the memory that the one before it freed, so giving that back only costs page faults.
    constexpr int keptBytes = 32 << 20;
    mallopt(M_MMAP_THRESHOLD, keptBytes);
    mallopt(M_TRIM_THRESHOLD, keptBytes);
    // A second Ctrl-C ends the process at once.
    std::signal(SIGINT, [](int) {
        wasInterrupted = 1;
        std::signal(SIGINT, SIG_DFL);
    });
    std::stop_source stop;
    ProgressBar bar(dataset->samples.size());
    const auto listener = [&](std::size_t done, const auto& /*soFar*/) {
        bar.show(done);
        if (wasInterrupted != 0)
            stop.request_stop();
    };
    return auditDataset(dataset, request, listener, stop.get_token());
}

} // namespace

int auditCommand(const Options& options) {
    const AuditRequest request{programFrom(options),
                               {options.classes, options.ignoreIndex},
                               roleFrom(options),
                               choicesFrom(options),
                               options.jobs};
    const auto dataset = std::make_shared<const Dataset>(
        findDataset(options.files.front(), options.maskFolder, {}, request.role.has_value()));
    checkOutput(options.csv, "CSV", *dataset, options);
    checkOutput(options.html, "HTML", *dataset, options);
    const auto placeOf = [](const std::string& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    };
    if (!options.csv.empty() && !options.html.empty() && placeOf(options.csv) == placeOf(options.html))
        throw Refusal("--csv and --html both name {}; give each its own file", options.csv);
    const Audit audit = auditWithProgress(dataset, request);
    printReport(options.json ? toJson(audit) : toTables(audit, request.program.code));
    if (!audit.isComplete()) {
        fmt::print(stderr, "rangelens: stopped after {} of {} samples; no file was written\n", audit.records.size(),
                   dataset->samples.size());
        return exitInterrupted;
    }
    const auto write = [](const std::string& path, const std::string& text) {
        writeAtomically(path, std::as_bytes(std::span(text)));
    };
    if (!options.csv.empty())
        write(options.csv, toCsv(audit));
    if (!options.html.empty())
        write(options.html, toHtml(audit, request.program.code));
    const auto fails = [&](const AuditFinding& group) {
        return group.finding.severity >= failingSeverity(options) && group.finding.id != "not-checked";
    };
    if (std::ranges::any_of(audit.findings, fails))
        return exitFaulty;
    if (audit.unanswered > 0)
        throw Refusal("the code could not be run on {} of the files; the report names them", audit.unanswered);
    return exitFine;
}

} // namespace rangelens
