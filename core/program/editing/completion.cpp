#include "core/program/editing/completion.h"

#include "core/ops/catalogue.h"
#include "core/program/evaluator/implicit_names.h"
#include "core/program/syntax/partial_parse.h"

#include <algorithm>
#include <cctype>

namespace rangelens {
namespace {

/// Each with its full name in a library, which is empty for the user's variables.
using NamesInScope = std::map<std::string, std::string, std::less<>>;

bool continuesName(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || letter == '_' || byte >= 0x80;
}

std::string_view dottedNameEnding(std::string_view text) {
    std::size_t begin = text.size();
    while (begin > 0 && (continuesName(text[begin - 1]) || text[begin - 1] == '.'))
        --begin;
    return text.substr(begin);
}

/// Where the brackets still open at the end of `text` are. Empty if it ends in a comment or a string.
std::optional<std::vector<std::size_t>> openBracketsOf(std::string_view text) {
    std::vector<std::size_t> open;
    char closer = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (closer != 0)
            closer = letter == closer || letter == '\n' ? '\0' : closer;
        else if (letter == '#')
            closer = '\n';
        else if (letter == '"' || letter == '\'')
            closer = letter;
        else if (letter == '(' || letter == '[')
            open.push_back(i);
        else if ((letter == ')' || letter == ']') && !open.empty())
            open.pop_back();
    }
    return closer == 0 ? std::optional(open) : std::nullopt;
}

void addMembers(NamesInScope& names, const std::string& module) {
    const std::string prefix = module + '.';
    for (const std::string& name : namesInside(module))
        names.emplace(name, prefix + name);
}

void addBoundNames(NamesInScope& names, const Node& node) {
    if (node.is(Node::Kind::Import) && node.name == "*")
        addMembers(names, canonicalName(node.constant.toString()));
    else if (node.is(Node::Kind::Import))
        names[node.name] = node.constant.toString();
    for (const Node& child : node.children)
        addBoundNames(names, child);
}

/// Line by line, since the whole is half typed.
NamesInScope namesDefinedIn(std::string_view code) {
    NamesInScope names = namesWithoutImport();
    names.insert({{"path", ""}, {"mask_path", ""}, {"F", "torchvision.transforms.functional"}});
    for (std::size_t at = code.find_first_not_of(" \t\r\n"); at < code.size();
         at = code.find_first_not_of(" \t\r\n", code.find('\n', at))) {
        const std::string_view line = code.substr(at, code.find('\n', at) - at);
        const std::string_view word = line.substr(0, std::ranges::find_if_not(line, continuesName) - line.begin());
        const std::string_view rest = line.substr(word.size());
        if (word == "import" || word == "from") {
            const bool isBracketed = line.contains('(');
            addBoundNames(names, parsedOrEmpty(isBracketed ? code.substr(at, code.find(')', at) + 1 - at) : line).root);
        } else if (word == "def" || word == "class") {
            names[std::string(dottedNameEnding(rest.substr(0, rest.find_first_of("(:"))))] = "";
        } else if (rest.starts_with(" = ")) {
            names[std::string(word)] = "";
        }
    }
    for (const char* module : {"torchvision.transforms", "torchvision.transforms.v2", "builtins"})
        addMembers(names, module);
    return names;
}

/// Empty unless it belongs to a library.
std::string fullNameOf(std::string_view dotted, const NamesInScope& names) {
    const std::string_view head = dotted.substr(0, dotted.find('.'));
    const auto found = names.find(head);
    if (found == names.end() || found->second.empty())
        return {};
    return canonicalName(found->second + std::string(dotted.substr(head.size())));
}

NamesInScope membersAfterDot(std::string_view owner, const NamesInScope& names) {
    NamesInScope members;
    if (const std::string module = fullNameOf(owner, names); !module.empty()) {
        const std::string prefix = canonicalName(module + '.');
        addMembers(members, prefix.substr(0, prefix.size() - 1));
    } else if (owner != "self" && owner != "args") {
        for (const char* type : {"torch.Tensor", "numpy.ndarray", "PIL.Image.Image"})
            addMembers(members, type);
    }
    return members;
}

std::vector<Completion> parametersOf(const std::string& callee) {
    const Spelt spelt = findOperation(callee);
    std::vector<Completion> offers;
    for (std::size_t i = 1; spelt && i < spelt.operation->parameters.size(); ++i) {
        const Parameter& parameter = spelt.operation->parameters[i];
        if (!parameter.name.starts_with('*'))
            offers.push_back({parameter.name + '=',
                              parameter.fallback ? "By default " + parameter.fallback->repr() + '.' : "Required."});
    }
    return offers;
}

bool canBecome(std::string_view typed, std::string_view name) {
    const auto isSameLetter = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    return name != typed && !name.empty() && !name.starts_with("__") &&
           std::ranges::equal(typed, name.substr(0, typed.size()), isSameLetter);
}

} // namespace

Completions completionsAt(std::string_view code, int cursor) {
    const std::string_view before = code.substr(0, cursor);
    const std::string_view dotted = dottedNameEnding(before);
    const auto brackets = openBracketsOf(before);
    if (!brackets || (!dotted.empty() && std::isdigit(static_cast<unsigned char>(dotted.front())) != 0))
        return {};
    const std::size_t dot = dotted.rfind('.');
    const std::string_view typed = dotted.substr(dot + 1);
    Completions result{static_cast<int>(typed.size()), dot != std::string_view::npos, {}};
    NamesInScope names = namesDefinedIn(code);
    if (result.followsDot)
        names = membersAfterDot(dotted.substr(0, dot), names);
    else if (!brackets->empty())
        result.offers = parametersOf(fullNameOf(dottedNameEnding(before.substr(0, brackets->back())), names));
    for (const auto& [name, fullName] : names) {
        const Spelt spelt = findOperation(fullName);
        result.offers.push_back({name, spelt ? spelt.operation->summary : fullName});
    }
    std::erase_if(result.offers, [&](const Completion& offer) { return !canBecome(typed, offer.text); });
    return result;
}

} // namespace rangelens
