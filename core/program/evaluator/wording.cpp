#include "core/program/evaluator/wording.h"

#include <algorithm>
#include <string>
#include <vector>

namespace rangelens {
namespace {

bool isUpperCase(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool isLowerCase(char letter) {
    return letter >= 'a' && letter <= 'z';
}

std::vector<std::string> wordsOf(std::string_view code) {
    std::vector<std::string> words;
    char previous = ' ';
    for (const char letter : code) {
        const bool continues = isLowerCase(previous) ? isLowerCase(letter) : isUpperCase(previous);
        if (isLowerCase(letter) || isUpperCase(letter)) {
            if (!continues)
                words.emplace_back();
            words.back() += static_cast<char>(letter | 0x20);
        }
        previous = letter;
    }
    return words;
}

/// A `*` at either end of a pattern stands for any letters.
bool hasWord(std::string_view code, std::initializer_list<std::string_view> patterns) {
    const std::vector<std::string> words = wordsOf(code);
    return std::ranges::any_of(patterns, [&](std::string_view pattern) {
        const bool openStart = pattern.starts_with('*');
        const bool openEnd = pattern.ends_with('*');
        const std::string_view stem =
            pattern.substr(openStart ? 1 : 0, pattern.size() - (openStart ? 1 : 0) - (openEnd ? 1 : 0));
        return std::ranges::any_of(words, [&](const std::string& word) {
            const std::size_t at = word.find(stem);
            return at != std::string::npos && (openStart || at == 0) && (openEnd || word.ends_with(stem));
        });
    });
}

} // namespace

bool suggestsMask(std::string_view code) {
    return hasWord(code, {"*mask*", "msk*", "*label*", "lbl*", "target*", "gt*", "seg*", "ann*", "trimap*"});
}

bool suggestsImage(std::string_view code) {
    return hasWord(code, {"*image*", "img*", "im", "photo*", "pic", "picture*", "rgb", "frame"});
}

bool suggestsPath(std::string_view code) {
    return hasWord(code, {"*path", "file", "filename", "fname", "fn", "fp", "url", "name"});
}

bool suggestsPixels(std::string_view name) {
    if (hasWord(name, {"size", "shape", "dim", "res", "resolution", "width", "height", "set", "dir"}))
        return false;
    return suggestsImage(name) || suggestsMask(name) ||
           hasWord(name, {"x", "t", "a", "m", "tensor", "arr", "array", "data", "input", "inp", "inpt", "inputs", "pil",
                          "sample", "src"});
}

bool namesPicture(std::string_view name) {
    return name == "img" || name == "image" || name == "im" || name == "mask";
}

bool suggestsDevice(std::string_view name) {
    const std::vector<std::string> words = wordsOf(name);
    return std::ranges::any_of(words,
                               [](const std::string& word) { return mentions("device dev gpu cuda rank", word); }) &&
           !std::ranges::contains(words, "dtype");
}

bool suggestsConsumer(std::string_view callee) {
    // The last name says what is done: `loader(path)` and `plt.imread` make images, though they sound like consumers.
    const std::string_view action = callee.substr(callee.rfind('.') + 1);
    if (hasWord(action, {"*read*", "*load", "open", "transform*", "preprocess*"}))
        return false;
    return hasWord(callee,
                   {"plt", "pyplot", "ax", "axes", "axs", "logging", "logger", "writer", "wandb", "datasets"}) ||
           hasWord(action, {"*print*", "*show*", "display", "plot*", "visuali*", "save*", "imwrite", "imsave", "model",
                            "net", "network", "criterion", "*dataset", "dataloader", "folder"}) ||
           action == "DataLoader";
}

bool suggestsDataset(std::string_view callee, std::string_view variable) {
    return hasWord(callee, {"data*", "set"}) || hasWord(variable, {"ds", "data", "*set", "*loader"});
}

bool mentions(std::string_view code, std::string_view name) {
    const auto continuesName = [&](std::size_t at) {
        return at < code.size() && (isLowerCase(code[at]) || isUpperCase(code[at]) || code[at] == '_');
    };
    for (std::size_t at = code.find(name); at != std::string_view::npos; at = code.find(name, at + 1))
        if (!continuesName(at - 1) && !continuesName(at + name.size()))
            return true;
    return false;
}

} // namespace rangelens
