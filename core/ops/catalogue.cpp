#include "core/ops/catalogue.h"

#include "core/ops/library.h"
#include "core/ops/torchvision_io/decode_image.h"

#include <map>
#include <set>

namespace rangelens {
namespace {

struct Catalogue {
    Library library;
    std::map<std::string_view, Spelt> operations;
    std::map<std::string_view, const Object*> constants;
    std::set<std::string_view> names;

    Catalogue() {
        for (const auto add :
             {addTorchvision, addPillow, addLoaders, addArrays, addCv2, addDecodeImage, addNumpy, addTorch, addPython})
            add(library);
        for (const Operation& operation : library.operations) {
            for (const Spelling& spelling : operation.spellings) {
                operations[spelling.name] = {&operation, &spelling};
                names.insert(spelling.name);
            }
        }
        for (const auto& [name, value] : library.constants) {
            constants[name] = &value;
            names.insert(name);
        }
    }
};

const Catalogue& catalogue() {
    static const Catalogue instance;
    return instance;
}

} // namespace

void Library::add(Operation operation) {
    operations.push_back(std::move(operation));
}

void Library::define(std::string name, Object value) {
    constants.emplace_back(std::move(name), std::move(value));
}

void Library::declare(const std::string& name) {
    define(name, Symbol{name});
}

const std::vector<Operation>& allOperations() {
    return catalogue().library.operations;
}

Spelt findOperation(std::string_view name) {
    const auto found = catalogue().operations.find(name);
    return found == catalogue().operations.end() ? Spelt{} : found->second;
}

const Object* findConstant(std::string_view name) {
    const auto found = catalogue().constants.find(name);
    return found == catalogue().constants.end() ? nullptr : found->second;
}

bool isNamespace(std::string_view name) {
    const std::string prefix = std::string(name) + '.';
    const auto found = catalogue().names.lower_bound(prefix);
    return found != catalogue().names.end() && found->starts_with(prefix);
}

std::vector<std::string> namesInside(std::string_view name) {
    const std::string prefix = std::string(name) + '.';
    const std::set<std::string_view>& names = catalogue().names;
    std::set<std::string_view> inside;
    for (auto found = names.lower_bound(prefix); found != names.end() && found->starts_with(prefix); ++found) {
        const std::string_view rest = found->substr(prefix.size());
        inside.insert(rest.substr(0, rest.find('.')));
    }
    return {inside.begin(), inside.end()};
}

} // namespace rangelens
