#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rangelens {

enum class Command : std::uint8_t { Window, Inspect, RoundTrip, Audit, Operations, Findings };

/// The command line as it was typed. A path is empty if it was not given.
struct Options {
    Command command = Command::Window;
    /// The commands have exactly one.
    std::vector<std::string> files;
    std::string code;
    std::string codeFile;
    std::string mask;
    /// "image", "mask" or empty.
    std::string role;
    std::optional<std::int64_t> classes;
    std::optional<std::int64_t> ignoreIndex;
    std::string entry;
    std::string axes;
    /// "NAME=VALUE".
    std::vector<std::string> settings;
    std::string result;
    std::string seed = "0";
    int draws = 16;
    double timeLimit = 30;
    /// "warning" or "error".
    std::string failOn = "error";
    /// In bytes; zero for the default.
    std::int64_t maxMemory = 0;
    bool json = false;
    std::string save;
    std::string maskFolder;
    int jobs = 0;
    std::string csv;
    std::string html;
    std::string screenshot;
    int lesson = 0;
    int socket = -1;
};

/// Empty if it has printed the help or the version. Throws Refusal for wrong usage.
std::optional<Options> parseCommandLine(int argc, char** argv);

} // namespace rangelens
