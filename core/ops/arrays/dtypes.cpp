#include "core/ops/arrays/dtypes.h"

#include "core/array/arithmetic.h"
#include "core/array/error.h"
#include "core/ops/catalogue.h"

#include <algorithm>

namespace rangelens {
namespace {

/// `x.dtype` equals `np.uint8`, but it is another object, and another key in a dict.
constexpr std::string_view numpyDTypePrefix = "numpy.dtypes.";

std::optional<DType> dtypeAfterPrefix(const Object& object, std::string_view prefix) {
    const auto* symbol = object.get<Symbol>();
    if (symbol == nullptr || !symbol->name.starts_with(prefix))
        return std::nullopt;
    return dtypeNamed(std::string_view(symbol->name).substr(prefix.size()));
}

std::optional<DType> numpyDTypeSpelt(const std::string& text) {
    if (text == "float" || text == "int")
        return text == "float" ? DType::Float64 : DType::Int64;
    if (const Object* constant = findConstant("numpy." + text))
        return dtypeAfterPrefix(*constant, "numpy.");
    const std::string code = text.substr(text.starts_with('<') || text.starts_with('|') ? 1 : 0);
    if (code == "f" || code == "d" || code == "B")
        return code == "f" ? DType::Float32 : code == "d" ? DType::Float64 : DType::UInt8;
    if (code.size() != 2 || !std::string_view("fiu").contains(code[0]))
        return std::nullopt;
    return dtypeNamed((code[0] == 'f'   ? "float"
                       : code[0] == 'i' ? "int"
                                        : "uint") +
                      std::to_string(8 * (code[1] - '0')));
}

DType promotedIntegers(DType left, DType right) {
    if (left == DType::Bool || isSigned(left) == isSigned(right))
        return std::max(left, right);
    const auto [unsignedType, signedType] = isSigned(left) ? std::pair(right, left) : std::pair(left, right);
    if (byteSize(signedType) > byteSize(unsignedType))
        return signedType;
    return byteSize(unsignedType) == 8 ? DType::Float64
                                       : dtypeNamed("int" + std::to_string(16 * byteSize(unsignedType))).value();
}

} // namespace

bool isTorchDType(const Object& object) {
    return dtypeAfterPrefix(object, "torch.").has_value();
}

DType torchDType(const Object& dtype) {
    if (const std::optional<DType> found = dtypeAfterPrefix(dtype, "torch."))
        return *found;
    if (const std::optional<DType> builtin = dtypeAfterPrefix(dtype, "builtins."))
        return *builtin;
    if (dtype.isSymbol("builtins.float") || dtype.isSymbol("builtins.int"))
        return numpyDType(dtype);
    throw PythonError("TypeError", "a torch dtype such as torch.float32 is needed here, not {}", dtype.repr());
}

DType numpyDType(const Object& dtype) {
    for (const std::string_view prefix : {std::string_view("numpy."), numpyDTypePrefix})
        if (const std::optional<DType> found = dtypeAfterPrefix(dtype, prefix))
            return *found;
    const auto* symbol = dtype.get<Symbol>();
    const bool isBuiltin = symbol != nullptr && symbol->name.starts_with("builtins.");
    if (!isBuiltin && !dtype.is<std::string>())
        throw PythonError("TypeError", "cannot interpret {} as a NumPy dtype", dtype.repr());
    if (const auto found =
            numpyDTypeSpelt(isBuiltin ? symbol->name.substr(symbol->name.find('.') + 1) : dtype.toString()))
        return *found;
    throw Unsupported("the dtype {} is not supported", dtype.repr());
}

Object dtypeObject(DType dtype, Kind kind) {
    return Symbol{fmt::format("{}{}", kind == Kind::Tensor ? "torch." : numpyDTypePrefix, nameOf(dtype))};
}

std::optional<bool> areEqualDTypes(const Object& left, const Object& right) {
    const auto mayNameOne = [](const Object& object) {
        const auto* symbol = object.get<Symbol>();
        return object.is<std::string>() || (symbol != nullptr && symbol->name.starts_with("builtins.")) ||
               dtypeAfterPrefix(object, "numpy.");
    };
    if ((dtypeAfterPrefix(left, numpyDTypePrefix) && mayNameOne(right)) ||
        (dtypeAfterPrefix(right, numpyDTypePrefix) && mayNameOne(left)))
        return numpyDType(left) == numpyDType(right);
    return std::nullopt;
}

bool isWideUnsigned(DType dtype) {
    return isInteger(dtype) && !isSigned(dtype) && dtype != DType::UInt8;
}

DType numpyPromoted(DType left, DType right) {
    const auto [lower, higher] = std::minmax(left, right);
    if (!isFloat(higher))
        return promotedIntegers(lower, higher);
    if (isFloat(lower))
        return higher;
    const int bytes = byteSize(lower);
    return std::max(higher, bytes == 1 ? DType::Float16 : bytes == 2 ? DType::Float32 : DType::Float64);
}

DType torchPromoted(DType left, DType right) {
    const auto [lower, higher] = std::minmax(left, right);
    if (lower == DType::Float16 && higher == DType::BFloat16)
        return DType::Float32;
    if (isFloat(higher) || lower == higher)
        return higher;
    for (const DType dtype : {lower, higher})
        if (isWideUnsigned(dtype))
            throw PythonError("RuntimeError", "torch cannot combine {} with {}", nameOf(left), nameOf(right));
    return promotedIntegers(lower, higher);
}

Value castValue(const Value& value, DType dtype) {
    Value result =
        value.withValues(value.kind == Kind::Tensor ? cast(value.array, dtype) : castRoundingOnce(value.array, dtype));
    if (dtype == DType::Bool && value.dtype() != DType::Bool)
        result.meaning.restart(1);
    return result;
}

Value toDType(const Value& value, DType dtype) {
    return value.dtype() == dtype ? value : castValue(value, dtype);
}

} // namespace rangelens
