#include "tests/fuzz/calls.h"

#include "core/array/listing.h"
#include "core/ops/catalogue.h"
#include "tests/fuzz/harness.h"

namespace rangelens {
namespace {

std::string pick(std::string_view choices, std::mt19937& random) {
    return anyOf(splitAt(choices, "|"), random);
}

std::string oddPicture(std::mt19937& random) {
    const std::string mode = pick("rgb|rgb|rgba|l|la|p|1|i16", random);
    const std::string change = pick("|||.crop((0, 0, 1, 1))|.crop((0, 0, 0, 3))|.crop((0, 0, 7, 1))|.convert('F')|"
                                    ".convert('I')|.convert('CMYK')|.convert('HSV')|.convert('PA')",
                                    random);
    return fmt::format("# mode_{}.png\nx = Image.open(path){}", mode, change);
}

std::string oddArray(bool isTensor, std::mt19937& random) {
    const std::string file = pick("uint8_3ch|uint8_3ch|uint8_4ch|uint8_5ch|float32_3ch|float32_3ch|float16_3ch|"
                                  "float64_3ch|int8_3ch|int16_1ch|int32_3ch|int64_3ch|bool_3ch|holes|extremes",
                                  random);
    const std::string view = pick("|||||[:0]|[:, :0]|[..., :0]|[:1, :1]|[:1]|[..., 0]|[None]|[None][:0]|[::2, ::2]|"
                                  ".reshape(-1)|.reshape(-1)[0, ...]",
                                  random);
    return fmt::format("# {}.npy\nx = {}(np.load(path){}{})", file, isTensor ? "torch.from_numpy" : "", view,
                       isTensor ? ".T" : "");
}

/// Nearly always of a kind that the operation takes.
std::string subjectFor(std::string_view name, std::mt19937& random) {
    const bool isVision = name.starts_with("torchvision");
    if (name.starts_with("PIL") ? random() % 8 != 0 : random() % (isVision ? 2 : 16) == 0)
        return oddPicture(random);
    return oddArray(name.starts_with("torch") || (name.starts_with("operator") && random() % 2 == 0), random);
}

std::string oddArgument(const Parameter& parameter, std::mt19937& random) {
    if (!parameter.choices.empty() && random() % 4 != 0)
        return anyOf(parameter.choices, random);
    return pick("0|0|1|1|2|3|-1|-3|0.5|0.0|300|(2, 3)|(3, 3)|(0, 0)|(1,)|(-1, 2)|(1, 0, 2)|(1, 1, 4, 3)|[0.5]|[]|x|x|"
                "[x, x]|None|True|np.nan|np.inf|1e300|2**31|2**62|-2**62 * 2|(2**31, 1)|(2**62, 2**62)|np.float32",
                random);
}

std::string callOf(const Operation& operation, const Spelling& spelling, std::mt19937& random) {
    std::vector<std::string> arguments;
    for (std::size_t i = 1; i < operation.parameters.size(); ++i) {
        const Parameter& parameter = operation.parameters[i];
        if (!parameter.fallback && !parameter.name.starts_with("**"))
            arguments.push_back(oddArgument(parameter, random));
        else if (!parameter.name.starts_with('*') && random() % 3 == 0)
            arguments.push_back(parameter.name + '=' + oddArgument(parameter, random));
    }
    const std::string& name = spelling.name;
    const std::string member = name.substr(name.rfind('.'));
    switch (spelling.form) {
    case Form::Property: return 'x' + member;
    case Form::Method: return fmt::format("x{}({})", member, listed(arguments));
    case Form::Transform: return fmt::format("{}({})(x)", name, listed(arguments));
    default: return fmt::format("{}({}, {})", name, random() % 8 == 0 ? "[x, x]" : "x", listed(arguments));
    }
}

} // namespace

std::vector<std::string> callsOfEveryOperation(unsigned seed) {
    std::mt19937 random(seed);
    std::vector<std::string> programs;
    for (const Operation& operation : allOperations()) {
        for (const Spelling& spelling : operation.spellings) {
            const std::string subject = subjectFor(spelling.name, random);
            programs.push_back(fmt::format("{}\nimport {}\n{}", subject,
                                           spelling.name.substr(0, spelling.name.find('.')),
                                           callOf(operation, spelling, random)));
        }
    }
    return programs;
}

} // namespace rangelens
