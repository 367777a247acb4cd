#include "app/commands.h"
#include "core/array/error.h"

#include <unistd.h>

#include <filesystem>

namespace rangelens {

/// Loading Qt takes several times as long as most commands do, so the window is a program of its own. It takes the same
/// arguments.
int windowCommand(const Options& /*options*/, int /*argc*/, char** argv) {
    const auto window = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../libexec/rangelens-window";
    execv(window.c_str(), argv);
    throw Refusal("cannot start the window, {}: {}", window.lexically_normal().string(),
                  std::generic_category().message(errno));
}

} // namespace rangelens
