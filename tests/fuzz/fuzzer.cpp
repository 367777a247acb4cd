// libFuzzer's entry points for the target that RANGELENS_FUZZ_TARGET names. scripts/fuzz runs them.

#include "core/array/limits.h"
#include "core/array/serial.h"
#include "tests/fuzz/targets.h"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace rangelens {
namespace {

const FuzzTarget* chosenTarget = nullptr;

std::string setting(const char* name) {
    const char* value = std::getenv(name); // NOLINT(*-mt-unsafe): there is no other thread yet
    return value != nullptr ? value : "";
}

void writeSeedsAndWords(const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder / "seeds");
    for (int number = 0; const std::string& seed : chosenTarget->seeds())
        std::ofstream(folder / "seeds" / std::to_string(number++), std::ios::binary) << seed;
    std::ofstream dictionary(folder / "words");
    for (const std::string& word : chosenTarget->words()) {
        dictionary << '"';
        for (const unsigned char byte : word)
            dictionary << fmt::format("\\x{:02x}", byte);
        dictionary << "\"\n";
    }
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    for (const FuzzTarget* target : fuzzTargets())
        if (target->name == setting("RANGELENS_FUZZ_TARGET"))
            chosenTarget = target;
    if (chosenTarget == nullptr) {
        fmt::print(stderr, "RANGELENS_FUZZ_TARGET names no target; docs/testing.md lists them.\n");
        std::_Exit(2);
    }
    setMemoryLimit(fuzzMemoryLimit);
    workSeriallyOnThisThread();
    if (const std::string folder = setting("RANGELENS_FUZZ_PREPARE"); !folder.empty()) {
        writeSeedsAndWords(folder);
        std::_Exit(0);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    chosenTarget->exercise({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)

} // namespace rangelens
