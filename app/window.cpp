#include "app/commands.h"
#include "ui/launch.h"

namespace rangelens {

int windowCommand(const Options& options, int argc, char** argv) {
    checkIsNoInput(options.screenshot, options);
    const Inputs choices = choicesFrom(options);
    return runWindow({.files = {options.files.begin(), options.files.end()},
                      .program = programFrom(options),
                      .inputs = choices,
                      .role = options.role.empty() ? std::nullopt : std::optional(choices.role),
                      .expectations = {options.classes, options.ignoreIndex},
                      .lesson = options.lesson,
                      .screenshot = options.screenshot,
                      .socket = options.socket},
                     argc, argv);
}

} // namespace rangelens
