#pragma once

#include "core/io/input_file.h"
#include "core/program/trace.h"

#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

namespace rangelens {

struct Program {
    /// Python text in UTF-8. If there is no statement in it, the file is only opened.
    std::string code;
    /// Names that the code uses but does not define, each with a Python expression: {"args.size", "224"}.
    std::vector<std::pair<std::string, std::string>> settings = {};
    /// An expression to show instead of the code's own result.
    std::string result = {};
    std::uint64_t seed = 0;
    /// Applies `ToPILImage()` to a result that is not yet a PIL image, as a round trip needs.
    bool endsAsPilImage = false;
    /// Code that draws at random is checked with this many seeds, from `seed` on.
    int draws = 16;
    /// In seconds, for one run. Zero for none.
    double timeLimit = 30;
    /// The file that `code` is from, as spans name it. Empty if there is none.
    std::string file = {};
    /// Texts that stand in for the project's other files, while a fix is tried.
    Sources editedFiles = {};

    Program edited(const Sources& files) const;
};

struct Inputs {
    std::shared_ptr<const InputFile> file;
    /// May be null.
    std::shared_ptr<const InputFile> mask = {};
    /// What `file` is.
    Role role = Role::Image;
    /// Which array of a container opens where the code names none. Empty for the default.
    std::string entry = {};
    /// How to read the axes of `file`'s array, such as "CHW". Empty, or of another length, to guess.
    std::string axes = {};

    /// Whether `role` is only a doubtful guess. No finding about the file as a mask is then an error.
    bool isRoleInDoubt = false;

    /// Tells a value that was just read from `source` what these choices make it.
    void describe(Value& loaded, Source source) const;
};

/// With the built-in engine. Never throws: whatever goes wrong is the trace's problem.
Trace runProgram(const Program& program, const Inputs& inputs, const std::stop_token& stop = {});

} // namespace rangelens
