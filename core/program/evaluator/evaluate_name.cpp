#include "core/ops/suggestion.h"
#include "core/program/evaluator/evaluator.h"
#include "core/program/evaluator/implicit_names.h"
#include "core/program/evaluator/skipped_calls.h"
#include "core/program/evaluator/wording.h"

namespace rangelens {
namespace {

/// `F` stands for two modules, so it is a name of its own.
constexpr std::string_view eitherFunctional = "F";

std::optional<Object> knownName(const std::string& name) {
    if (const Object* constant = findConstant(name))
        return *constant;
    if (findOperation(name) || isNamespace(name))
        return Symbol{name};
    return std::nullopt;
}

/// Points at the last part of a dotted name, and offers the closest known one in its place.
Unknown withSuggestion(Unknown unknown, const std::string& written, const std::vector<std::string>& known) {
    Problem& problem = unknown.problem;
    problem.suggestion = closestName(written, known);
    if (problem.suggestion.empty())
        return unknown;
    problem.message += fmt::format("; did you mean `{}`?", problem.suggestion);
    problem.span.begin = std::max(problem.span.begin, problem.span.end - static_cast<int>(written.size()));
    return unknown;
}

bool isChainOfNames(const Node& node) {
    if (node.is(Node::Kind::Subscript))
        return node[1].is(Node::Kind::Constant) && isChainOfNames(node[0]);
    return node.is(Node::Kind::Name) || (node.is(Node::Kind::Attribute) && isChainOfNames(node[0]));
}

bool canBeSet(const Object& object) {
    const Unknown* unknown = asUnknown(object);
    return unknown != nullptr && unknown->stages.empty();
}

/// The usual mix-ups between the three kinds of image. Any other missing name may merely be unsupported.
bool surelyLacks(const Object& object, std::string_view name) {
    if (object.value() == nullptr)
        return object.isNone();
    constexpr std::string_view pillows = "convert crop width height";
    constexpr std::string_view numpys = "astype";
    constexpr std::string_view torchs =
        "permute unsqueeze float long byte numpy to cuda cpu detach clone contiguous clamp div mul";
    constexpr std::string_view arrays = "shape dtype ndim reshape squeeze min max mean";
    switch (object.value()->kind) {
    case Kind::Pil: return mentions(numpys, name) || mentions(torchs, name) || mentions(arrays, name);
    case Kind::NdArray: return mentions(pillows, name) || mentions(torchs, name);
    default: return mentions(pillows, name) || mentions(numpys, name) || name == "copy";
    }
}

/// torchvision's other transforms, which need no import either. They are unsupported, and not undefined.
constexpr std::string_view otherTransforms =
    "AugMix AutoAugment AutoAugmentPolicy ClampBoundingBoxes ClampKeyPoints ConvertBoundingBoxFormat CutMix "
    "ElasticTransform FiveCrop GaussianBlur GaussianNoise JPEG LinearTransformation MixUp RandAugment "
    "RandomAdjustSharpness RandomAutocontrast RandomChannelPermutation RandomEqualize RandomIoUCrop RandomOrder "
    "RandomPerspective RandomPhotometricDistort RandomPosterize RandomResize RandomShortestSize RandomSolarize "
    "RandomZoomOut SanitizeBoundingBoxes SanitizeKeyPoints ScaleJitter TenCrop TrivialAugmentWide "
    "UniformTemporalSubsample";

/// The constructors store these as they get them. Others, such as most `size`s, they first bring into another form.
bool isStoredAsGiven(const Call& construction, std::string_view attribute) {
    if (construction.api() == Api::V1 &&
        (mentions("mean std", attribute) || (attribute == "size" && construction.effect.move == Move::Resize)))
        return true;
    return mentions("transforms lambd inplace antialias max_size expand", attribute) ||
           (attribute == "p" && construction.find("transforms") == nullptr);
}

} // namespace

Object Evaluator::libraryName(const std::string& name, const Node& node) const {
    const std::string canonical = canonicalName(name);
    if (std::optional<Object> known = knownName(canonical))
        return *known;
    const std::size_t dot = canonical.rfind('.');
    Unknown unknown =
        unsupportedAt(node.span, fmt::format("`{}` is not supported",
                                             name.starts_with("builtins.") ? name.substr(name.find('.') + 1) : name));
    if (dot != std::string::npos)
        unknown = withSuggestion(unknown, canonical.substr(dot + 1), namesInside(canonical.substr(0, dot)));
    unknown.libraryName = unknown.origin = canonical;
    unknown.onlyLooks = onlyLooks(canonical);
    unknown.matters = canonical.starts_with("torchvision.transforms.") || canonical.starts_with("albumentations.");
    return wrap(unknown);
}

std::optional<Object> Evaluator::implicitName(const std::string& name) {
    for (const std::string& module : starImports_)
        if (std::optional<Object> known = knownName(canonicalName(fmt::format("{}.{}", module, name))))
            return known;
    if (name == "path" || (name == "mask_path" && inputs_->mask))
        return pathOf(name == "path" ? Source::File : Source::Mask);
    if (name == "self" || name == "__name__")
        return name == "self" ? bareSelf_ : Object("__main__");
    if (name == eitherFunctional)
        return Symbol{name};
    if (const auto found = namesWithoutImport().find(name); found != namesWithoutImport().end())
        return libraryName(found->second, {});
    if (mentions("open print set frozenset getattr hasattr setattr delattr vars dir id hash repr format iter next "
                 "filter slice eval exec globals locals __import__",
                 name))
        return libraryName("builtins." + name, {});
    if (mentions(otherTransforms, name))
        return libraryName("torchvision.transforms.v2." + name, {});
    std::optional<Object> known = knownName("builtins." + name);
    for (const char* module : {"torchvision.transforms.", "torchvision.transforms.v2."})
        if (!known && name.front() >= 'A' && name.front() <= 'Z')
            known = knownName(module + name);
    return known;
}

Object Evaluator::evaluateName(const Node& node) {
    const Object* defined = frame_->scope->find(node.name);
    if (defined != nullptr && defined->isSymbol(unboundLocal)) {
        raiseFrom(node, "UnboundLocalError", fmt::format("`{}` is used before this function has set it", node.name));
        return *raised_;
    }
    if (defined != nullptr && !canBeSet(*defined))
        return *defined;
    if (std::optional<Object> given = setting(node.name))
        return *given;
    std::optional<Object> value = defined != nullptr ? *defined : implicitName(node.name);
    if (value) {
        // The place to point at is where a library is used, not where it is imported.
        const Unknown* unknown = asUnknown(*value);
        return unknown != nullptr && !unknown->libraryName.empty() ? libraryName(unknown->libraryName, node) : *value;
    }
    std::vector<std::string> known = namesInside("torchvision.transforms.v2");
    for (const auto& entry : namesWithoutImport())
        known.push_back(entry.first);
    for (const Scope* scope = frame_->scope; scope != nullptr; scope = scope->outer)
        for (auto entry = scope->variables.begin(); entry != scope->variables.end() && known.size() < 500; ++entry)
            known.push_back(entry->first);
    spend(std::ssize(known) / 4);
    Unknown unknown = undefinedAt(node.span, node.name);
    unknown.matters = namesPicture(node.name);
    return wrap(unknown.matters ? unknown : withSuggestion(unknown, node.name, known));
}

Object Evaluator::memberOfUnknown(const Unknown& unknown, const Node& node) const {
    if (!unknown.libraryName.empty() && node.is(Kind::Attribute))
        return libraryName(unknown.libraryName + '.' + node.name, node);
    // Of `args.size`, the whole is what the user can define.
    const bool isDefinable = !unknown.matters && unknown.problem.suggestion.empty() && isChainOfNames(node) &&
                             unknown.problem.cause != Problem::Cause::Raises;
    Unknown member = unknown;
    if (isDefinable)
        member.problem = undefinedAt(node.span, std::string(node.text)).problem;
    member.libraryName.clear();
    member.namedFile = Source::None;
    member.member = node.is(Kind::Attribute) ? node.name : "";
    member.isOfImage = !member.stages.empty() && !member.aliases.empty();
    member.onlyLooks =
        member.onlyLooks || (member.isOfImage && mentions("save show", member.member) && !member.member.empty());
    return wrap(std::move(member));
}

Object Evaluator::evaluateMember(const Node& node) {
    if (isChainOfNames(node))
        if (std::optional<Object> given = setting(node.text))
            return *given;
    const Object object = evaluate(node[0]);
    if (node.is(Kind::Attribute))
        return attributeOf(object, node.name, node);
    const Object index = evaluate(node[1]);
    if (const Unknown* unknown = asUnknown(object))
        return isChainOfNames(node) ? memberOfUnknown(*unknown, node) : wrap(blame({object, index}).value());
    if (const auto* instance = foreignAs<Instance>(object); instance != nullptr)
        return callWith(attributeOf(object, "__getitem__", node), {{index}}, node);
    return operate("getitem", {object, index}, node);
}

Object Evaluator::memberOfUserObject(const Object& object, const Scope& members, const std::string& name,
                                     const Node& node) {
    const Object* member = members.find(name);
    const auto* instance = foreignAs<Instance>(object);
    if (member == nullptr) {
        Unknown missing = undefinedAt(node.span, node.is(Kind::Attribute) ? std::string(node.text) : "self." + name);
        // It may be an inherited method, or `__dict__`.
        missing.member = name;
        if (instance != nullptr &&
            (name == "__dict__" || (statement_ != nullptr && statement_->is(Kind::Call) && &(*statement_)[0] == &node)))
            missing.aliases = {object};
        return wrap(std::move(missing));
    }
    const auto* function = foreignAs<UserFunction>(*member);
    if (function == nullptr && instance != nullptr && !instance->doubt.isNone() && &members != instance->attributes)
        return instance->doubt;
    if (function == nullptr || function->isDecorated("staticmethod") ||
        &members == (instance ? instance->attributes : nullptr))
        return *member;
    if (function->isDecorated("classmethod"))
        return ForeignRef(
            std::make_shared<BoundMethod>(*member, instance != nullptr ? ForeignRef(instance->type) : object));
    if (instance == nullptr)
        return *member;
    if (function->isDecorated("property"))
        return callFunction(*function, {{object}}, node);
    return ForeignRef(std::make_shared<BoundMethod>(*member, object));
}

Object Evaluator::methodOf(const Object& object, const std::string& name, const Node& node) {
    std::string type = "builtins." + object.typeName();
    if (const Value* value = object.value())
        type = value->kind == rangelens::Kind::Tensor ? "torch.Tensor" : object.typeName();
    else if (object.is<TransformRef>())
        type = object.typeName();
    const Spelt method = findOperation(type + '.' + name);
    if (method && method.spelling->form == Form::Property)
        return callLibrary(method.spelling->name, {{object}}, node);
    if (method && method.spelling->form == Form::Function && object.is<TransformRef>())
        return Symbol{method.spelling->name};
    if (method)
        return ForeignRef(std::make_shared<BoundMethod>(Symbol{method.spelling->name}, object));
    if (surelyLacks(object, name))
        return attempt(node.span, {object}, [&]() -> Object {
            throw PythonError("AttributeError", "'{}' object has no attribute '{}'", object.typeName(), name);
        });
    const Unknown unknown =
        unsupportedAt(node.span, fmt::format("`{}` of a {} is not supported", name, object.typeName()));
    Unknown member = blame({object}, withSuggestion(unknown, name, namesInside(type))).value();
    member.member = name;
    member.isOfImage = object.value() != nullptr || object.is<std::string>();
    member.onlyLooks = object.is<std::string>() || (member.isOfImage && mentions("save show tofile", name));
    return wrap(std::move(member));
}

Object Evaluator::attributeOf(const Object& object, const std::string& name, const Node& node) {
    if (const Unknown* unknown = asUnknown(object))
        return memberOfUnknown(*unknown, node);
    if (object.isSymbol(eitherFunctional)) {
        const std::string torchs = "torch.nn.functional." + name;
        const std::string visions = "torchvision.transforms.functional." + name;
        return libraryName(!knownName(visions) && knownName(torchs) ? torchs : visions, node);
    }
    if (const auto* symbol = object.get<Symbol>())
        return libraryName(symbol->name + '.' + name, node);
    if (const auto* instance = foreignAs<Instance>(object))
        return memberOfUserObject(
            object, *(instance->attributes->find(name) != nullptr ? instance->attributes : instance->type->members),
            name, node);
    if (const auto* type = foreignAs<UserClass>(object))
        return memberOfUserObject(object, *type->members, name, node);
    if (const auto* transform = object.get<TransformRef>())
        if (const Object* argument = (*transform)->construction.find(name);
            argument != nullptr && isStoredAsGiven((*transform)->construction, name))
            return *argument;
    // The named pair that `tensor.max(dim)` gives.
    if (const auto* pair = object.items();
        pair != nullptr && pair->size() == 2 && (name == "values" || name == "indices"))
        return (*pair)[name == "values" ? 0 : 1];
    return methodOf(object, name, node);
}

} // namespace rangelens
