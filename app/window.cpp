#include "app/commands.h"
#include "ui/launch.h"

namespace rangelens {

int windowCommand(const Options& options, int argc, char** argv) {
    checkIsNoInput(options.screenshot, options);
    return ui::runWindow({.files = {options.files.begin(), options.files.end()},
                          .program = programFrom(options),
                          .inputs = choicesFrom(options),
                          .role = roleFrom(options),
                          .expectations = {options.classes, options.ignoreIndex},
                          .lesson = options.lesson,
                          .screenshot = options.screenshot,
                          .socket = options.socket},
                         argc, argv);
}

} // namespace rangelens
