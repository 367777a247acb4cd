#include "core/report/operations_page.h"

#include "core/array/listing.h"
#include "core/ops/catalogue.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace rangelens {
namespace {

struct PageSection {
    std::string_view heading;
    /// An operation goes under the first section that has a prefix of its first spelling.
    std::vector<std::string_view> prefixes;
};

/// As people write it: the usual alias for a module, and the type for a method.
std::string shortSpelling(const Spelling& spelling) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 15> aliases = {{
        {"torchvision.transforms.v2.functional.", "v2.functional."},
        {"torchvision.transforms.functional.", "TF."},
        {"torchvision.transforms.v2.", "v2."},
        {"torchvision.transforms.", ""},
        {"torchvision.io.image.", "io."},
        {"torchvision.", ""},
        {"torch.nn.functional.", "F."},
        {"torch.Tensor.", "tensor."},
        {"numpy.ndarray.", "array."},
        {"numpy.", "np."},
        {"PIL.Image.Image.", "image."},
        {"PIL.", ""},
        {"tensorflow.", "tf."},
        {"builtins.", ""},
        {"", ""},
    }};
    const auto* alias =
        std::ranges::find_if(aliases, [&](auto& item) { return spelling.name.starts_with(item.first); });
    return std::string(alias->second) + spelling.name.substr(alias->first.size());
}

std::string operationRow(const Operation& operation) {
    std::vector<std::string> names;
    for (const Spelling& spelling : operation.spellings)
        if (const std::string name = '`' + shortSpelling(spelling) + '`'; !std::ranges::contains(names, name))
            names.push_back(name);
    std::vector<std::string> parameters;
    for (const Parameter& parameter : operation.parameters) {
        const bool isImage =
            &parameter == operation.parameters.data() && operation.spellings.front().form != Form::Function;
        if (!isImage)
            parameters.push_back(parameter.name);
    }
    return fmt::format("| {} | {} | {} |\n", listed(names), parameters.empty() ? "" : '`' + listed(parameters) + '`',
                       operation.summary);
}

} // namespace

std::string operationsPage() {
    const std::vector<PageSection> sections = {
        {"Python", {"builtins.", "math.", "random.", "numpy.random.", "torch.rand", "torch.manual_seed"}},
        {"torchvision", {"torchvision."}},
        {"Pillow", {"PIL."}},
        {"cv2", {"cv2."}},
        {"NumPy and torch", {"numpy.", "torch."}},
        {"Other libraries", {""}},
    };
    std::vector<std::string> rows(sections.size());
    for (const Operation& operation : allOperations()) {
        const std::string& name = operation.spellings.front().name;
        const auto section = std::ranges::find_if(sections, [&](const PageSection& candidate) {
            return std::ranges::any_of(candidate.prefixes, [&](auto prefix) { return name.starts_with(prefix); });
        });
        if (!name.starts_with("operator."))
            rows[section - sections.begin()] += operationRow(operation);
    }
    std::string page =
        "# Operations\n\n"
        "Everything that RangeLens reproduces, besides Python's operators and indexing. [Code](code.md) gives the\n"
        "syntax and the library versions. `rangelens operations` prints this page.\n\n"
        "`image` stands for a PIL image, `array` for an ndarray and `tensor` for a tensor.\n";
    // Python's own functions decide first, but are of least interest.
    for (std::size_t i = 1; i <= sections.size(); ++i)
        page += fmt::format("\n## {}\n\n| Spellings | Parameters | What it does |\n| --- | --- | --- |\n{}",
                            sections[i % sections.size()].heading, rows[i % sections.size()]);
    return page;
}

} // namespace rangelens
