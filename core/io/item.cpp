#include "core/io/item.h"

#include <fmt/core.h>

namespace rangelens {
namespace {

struct KeyAsPython {
    std::string operator()(std::monostate /*none*/) const { return "None"; }
    std::string operator()(bool flag) const { return flag ? "True" : "False"; }
    std::string operator()(std::int64_t number) const { return std::to_string(number); }
    std::string operator()(double number) const { return fmt::format("{}", number); }
    std::string operator()(const std::string& text) const { return quotedAsPython(text); }
};

} // namespace

std::string quotedAsPython(std::string_view text) {
    constexpr std::string_view escaped = "'\\\n\r\t";
    std::string quoted = "'";
    for (const char letter : text) {
        if (const std::size_t known = escaped.find(letter); known != std::string_view::npos)
            quoted += {'\\', "'\\nrt"[known]};
        else if (static_cast<unsigned char>(letter) < ' ')
            quoted += fmt::format("\\x{:02x}", static_cast<int>(letter));
        else
            quoted += letter;
    }
    return quoted + "'";
}

Item Item::array(std::function<Value(ByteSource&)> decode, bool canBePicture) {
    return {.type = Type::Array, .decode = std::move(decode), .canBePicture = canBePicture};
}

void Item::add(Plain key, Item child) {
    keys.push_back(std::move(key));
    children.push_back(std::move(child));
}

std::string Item::subscriptOf(std::size_t child) const {
    return "[" + (type == Type::Dict ? std::visit(KeyAsPython{}, keys[child]) : std::to_string(child)) + "]";
}

} // namespace rangelens
