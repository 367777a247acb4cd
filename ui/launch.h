#pragma once

#include "core/findings/finding.h"
#include "core/program/run.h"

#include <filesystem>
#include <vector>

namespace rangelens::ui {

struct WindowOptions {
    /// With none, the window shows a sample.
    std::vector<std::filesystem::path> files;
    Program program;
    /// All but its `file`, which is the first of `files`, and its `role`.
    Inputs inputs;
    /// Empty to guess.
    std::optional<Role> role;
    Expectations expectations;
    /// The built-in lesson to start with, from 1, or 0 for none.
    int lesson = 0;
    /// If set, the window is saved here once everything is drawn, and then closes. This needs no display.
    std::filesystem::path screenshot;
    /// Where the layout, the code and the recent files are kept. With none, `MainWindow` keeps nothing.
    std::filesystem::path session;
    /// Where recordings come in. With none, the window does not listen.
    std::filesystem::path socketPath;
    /// A socket that the Python helper has already bound there, or -1.
    int socket = -1;
};

/// Shows the window until it closes, and returns the exit status. Throws FileError if the screenshot cannot be written.
/// Other errors go to standard error, with status 2.
int runWindow(const WindowOptions& options, int argc, char** argv);

} // namespace rangelens::ui
