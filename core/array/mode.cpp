#include "core/array/mode.h"

#include <algorithm>

namespace rangelens {
namespace {

struct ModeFacts {
    std::string_view name;
    DType dtype;
    std::vector<std::string> bands;
};

const std::vector<ModeFacts>& modeFacts() {
    static const std::vector<ModeFacts> facts = {
        {"1", DType::Bool, {"1"}},
        {"L", DType::UInt8, {"L"}},
        {"LA", DType::UInt8, {"L", "A"}},
        {"P", DType::UInt8, {"P"}},
        {"PA", DType::UInt8, {"P", "A"}},
        {"RGB", DType::UInt8, {"R", "G", "B"}},
        {"RGBA", DType::UInt8, {"R", "G", "B", "A"}},
        {"RGBX", DType::UInt8, {"R", "G", "B", "X"}},
        {"CMYK", DType::UInt8, {"C", "M", "Y", "K"}},
        {"YCbCr", DType::UInt8, {"Y", "Cb", "Cr"}},
        {"HSV", DType::UInt8, {"H", "S", "V"}},
        {"LAB", DType::UInt8, {"L", "a", "b"}},
        {"I", DType::Int32, {"I"}},
        {"I;16", DType::UInt16, {"I"}},
        {"I;16B", DType::UInt16, {"I"}},
        {"F", DType::Float32, {"F"}},
    };
    return facts;
}

const ModeFacts& factsOf(Mode mode) {
    return modeFacts()[static_cast<std::size_t>(mode)];
}

} // namespace

std::string_view nameOf(Mode mode) {
    return factsOf(mode).name;
}

std::optional<Mode> modeNamed(std::string_view name) {
    const auto& facts = modeFacts();
    const auto found = std::ranges::find_if(facts, [&](const ModeFacts& mode) { return mode.name == name; });
    if (found == facts.end())
        return std::nullopt;
    return static_cast<Mode>(found - facts.begin());
}

DType dtypeOfMode(Mode mode) {
    return factsOf(mode).dtype;
}

std::vector<std::string> bandsOf(Mode mode) {
    return factsOf(mode).bands;
}

int bandCount(Mode mode) {
    return static_cast<int>(factsOf(mode).bands.size());
}

} // namespace rangelens
