#include "app/options.h"
#include "core/array/error.h"

#include <CLI/CLI.hpp>

namespace rangelens {
namespace {

constexpr const char* windowExamples = R"help(Examples:
  rangelens                                     open the window on a sample
  rangelens photo.jpg -f transforms.py          open a photo with your own code
  rangelens inspect photo.jpg -c "ToTensor()"   print every stage
  rangelens roundtrip scan.png                  is ToTensor, ToPILImage lossless?
  rangelens audit images --masks labels         check a whole dataset

Run "rangelens COMMAND --help" for a command's options.)help";

constexpr const char* inspectExamples = R"help(Examples:
  rangelens inspect photo.jpg -c "ToTensor(), Normalize([0.5], [0.5])"
  rangelens inspect photo.jpg -f dataset.py --set args.size=224 --json
  rangelens inspect scan.png -c "PILToTensor()" --save scan.npy

Exit status: 0 it ran; 1 a finding is an error, or the code raises as it would in Python; 2 it could not be done.)help";

constexpr const char* roundTripExamples =
    R"help(Without code it checks ToTensor(), ToPILImage(). ToPILImage() is added to code that ends in a tensor.

Examples:
  rangelens roundtrip scan.png
  rangelens roundtrip photo.jpg -c "ToTensor(), Normalize([0.5], [0.5])" --json

Exit status: 0 lossless; 1 any other verdict; 2 it could not be done.)help";

constexpr const char* auditExamples = R"help(Examples:
  rangelens audit photos -c "ToTensor()"
  rangelens audit images --masks labels -f dataset.py --classes 21 --ignore-index 255 --html audit.html

Exit status: 0 no finding is an error; 1 one is; 2 it could not be done for every file; 130 it was interrupted.)help";

/// An unset shell variable must not pass for an option that was left out.
CLI::Option* addPath(CLI::App& app, const std::string& names, std::string& path, const std::string& description) {
    const auto isGiven = [](const std::string& text) { return std::string(text.empty() ? "the path is empty" : ""); };
    return app.add_option(names, path, description)->type_name("FILE")->check(isGiven);
}

void addProgramOptions(CLI::App& app, Options& options) {
    CLI::Option* code = app.add_option("-c,--code", options.code, "The Python to run; `path` is the file");
    addPath(app, "-f,--code-file", options.codeFile, "Read the Python from a file")->excludes(code);
    app.add_option("--as", options.role, "What the file is; the default is a guess")
        ->type_name("image|mask")
        ->check(CLI::IsMember({"image", "mask"}).description(""));
    addPath(app, "--mask", options.mask, "The image's mask; `mask_path` in the code");
    app.add_option("--classes", options.classes, "How many classes the loss expects of a mask")
        ->type_name("N")
        ->check(CLI::PositiveNumber.description(""));
    app.add_option("--ignore-index", options.ignoreIndex, "The label that the loss ignores")->type_name("N");
    app.add_option("--entry", options.entry, "Which array of a container to open; the default is the first picture")
        ->type_name("NAME");
    app.add_option("--axes", options.axes, "The order of an array's axes, such as CHW or NHWC; the default is a guess")
        ->type_name("LETTERS");
    app.add_option("--set", options.settings, "Define a name that the code uses; repeatable")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    app.add_option("--result", options.result, "What to show, if the code defines several things")->type_name("EXPR");
    app.add_option("--seed", options.seed, "As torch.manual_seed(N); the default is 0")->type_name("N");
    app.add_option("--draws", options.draws, "How many seeds random code is checked with; the default is 16")
        ->type_name("N")
        ->check(CLI::Range(1, 1'000'000).description(""));
    app.add_option("--time-limit", options.timeLimit, "For one run of the code; the default is 30, and 0 is none")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.0, 1e6).description(""));
    app.add_option("--max-memory", options.maxMemory, "Such as 2GiB; the default is half of this machine's")
        ->type_name("SIZE")
        ->transform(CLI::AsSizeValue(false).description(""))
        ->check(CLI::PositiveNumber.description(""));
}

CLI::App* addCommand(CLI::App& app, const std::string& name, const std::string& description, Options& options) {
    CLI::App* command = app.add_subcommand(name, description);
    command->add_option("FILE", options.files, "An image or array")->type_name("")->required();
    addProgramOptions(*command, options);
    command
        ->add_option("--fail-on", options.failOn, "The least severity that gives exit status 1; the default is error")
        ->type_name("warning|error")
        ->check(CLI::IsMember({"warning", "error"}).description(""));
    command->add_flag("--json", options.json, "Print JSON instead of tables");
    return command;
}

CLI::App* addAuditCommand(CLI::App& app, Options& options) {
    CLI::App* audit = addCommand(app, "audit", "Run the code on a whole dataset, and report what is wrong", options);
    audit->get_option("FILE")->description("A folder of images");
    audit->remove_option(audit->get_option("--mask"));
    addPath(*audit, "--masks", options.maskFolder, "The folder of their masks")->type_name("FOLDER");
    audit->add_option("--jobs", options.jobs, "How many files to work on at once; the default is every core")
        ->type_name("N")
        ->check(CLI::Range(1, 1024).description(""));
    addPath(*audit, "--csv", options.csv, "Write a row per file");
    addPath(*audit, "--html", options.html, "Write a page with charts and thumbnails");
    return audit->footer(auditExamples);
}

/// The window's arguments would be lost silently beside a command's.
void refuseWindowArguments(const CLI::App& app) {
    for (const CLI::Option* option : app.get_options()) {
        if (option->count() > 0)
            throw CLI::ValidationError(option->results().front(),
                                       "the command comes first, then its one file and its options");
    }
}

} // namespace

std::optional<Options> parseCommandLine(int argc, char** argv) {
    Options options;
    CLI::App app("See what image preprocessing does to your values. Without a command, it opens the window.",
                 "rangelens");
    app.require_subcommand(0, 1)->footer(windowExamples);
    app.set_version_flag("--version", "RangeLens " RANGELENS_VERSION, "Print the version and exit");
    app.add_option("FILE", options.files, "Images or arrays to open")->type_name("");
    addProgramOptions(app, options);
    app.add_option("--lesson", options.lesson, "Start with a lesson")
        ->type_name("N")
        ->check(CLI::Range(1, 9).description(""));
    // How the Python helper starts the window.
    app.add_option("--socket", options.socket)->group("");
    addPath(app, "--screenshot", options.screenshot, "Save the window as a PNG once it is drawn, and exit");

    CLI::App* inspect = addCommand(app, "inspect", "Print every stage of the code, with its figures", options);
    addPath(*inspect->footer(inspectExamples), "--save", options.save, "Write the result as an .npy file");
    addCommand(app, "roundtrip", "Say whether the picture comes back unchanged, and why not", options)
        ->footer(roundTripExamples);
    const CLI::App* audit = addAuditCommand(app, options);
    const CLI::App* operations =
        app.add_subcommand("operations", "List every operation that is understood, as Markdown");
    const CLI::App* findings = app.add_subcommand("findings", "List every kind of finding, as Markdown");
    try {
        app.parse(argc, argv);
        if (!app.get_subcommands().empty()) {
            refuseWindowArguments(app);
            if (options.files.size() > 1)
                throw CLI::ValidationError(options.files[1], "the command takes one file");
            options.command = inspect->parsed()      ? Command::Inspect
                              : audit->parsed()      ? Command::Audit
                              : operations->parsed() ? Command::Operations
                              : findings->parsed()   ? Command::Findings
                                                     : Command::RoundTrip;
        }
    } catch (const CLI::Success& request) {
        app.exit(request);
        return {};
    } catch (const CLI::ParseError& error) {
        const auto commands = app.get_subcommands();
        throw Refusal("{}\nRun \"rangelens {}--help\" for the options.", error.what(),
                      commands.empty() ? "" : commands.front()->get_name() + " ");
    }
    return options;
}

} // namespace rangelens
