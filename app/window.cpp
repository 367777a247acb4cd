#include "app/commands.h"
#include "ui/launch.h"

namespace rangelens {

int windowCommand(const Options& options, int argc, char** argv) {
    checkIsNoInput(options.screenshot, options);
    return runWindow({.files = {options.files.begin(), options.files.end()},
                      .program = programFrom(options),
                      .inputs = choicesFrom(options),
                      .screenshot = options.screenshot},
                     argc, argv);
}

} // namespace rangelens
