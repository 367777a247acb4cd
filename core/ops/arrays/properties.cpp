#include "core/ops/arrays/arguments.h"
#include "core/ops/arrays/dtypes.h"

namespace rangelens {
namespace {

Object pythonNumbers(const Array& array) {
    if (array.ndim() > 0) {
        std::vector<Object> rows;
        rows.reserve(array.dim(0));
        for (Index row = 0; row < array.dim(0); ++row)
            rows.push_back(pythonNumbers(array.selected(0, row)));
        return Object::list(std::move(rows));
    }
    if (isFloat(array.dtype()))
        return array.at({});
    if (array.dtype() == DType::Bool)
        return array.at({}) != 0;
    if (array.dtype() == DType::UInt64 && array.at({}) >= 0x1p63)
        throw Unsupported("Python integers beyond 64 bits are not supported");
    return array.dtype() < DType::UInt64 ? static_cast<std::int64_t>(array.at({}))
                                         : *array.contiguous().data<std::int64_t>();
}

Object arrayToList(Call& call) {
    const Array array = subjectOf(call).array;
    Shape lengths = array.shape();
    std::erase(lengths, 0);
    checkLength(elementCount(lengths));
    return pythonNumbers(array.contiguous());
}

Object onlyItem(Call& call) {
    const Value value = subjectOf(call);
    if (value.array.size() != 1)
        throw PythonError(valueErrorOf(value.kind), "item() needs exactly one value, not {}", value.array.size());
    return pythonNumbers(value.array.reshaped({}));
}

Object shapeOfArray(Call& call) {
    const Value value = subjectOf(call);
    if (call["dim"].isNone())
        return Object::tupleOf(value.shape());
    return value.array.dim(axisNumber(value.kind, call["dim"].toInteger(), value.ndim()));
}

/// `np.iinfo(np.uint8)` is a name, whose members are constants.
Object limitsOfDType(Call& call) {
    const DType dtype = dtypeArgument(call).value_or(DType::Bool);
    if (call.name() == "iinfo" ? !isInteger(dtype) : !isFloat(dtype))
        throw PythonError(libraryOf(call) == Kind::Tensor ? "TypeError" : "ValueError", "{} does not describe {}",
                          call.name(), nameOf(dtype));
    return Symbol{fmt::format("{}({})", call.spelling().name, nameOf(dtype))};
}

void defineLimits(Library& library, DType dtype) {
    const auto define = [&](const char* member, const Array& limit) {
        const std::string name = fmt::format("{}info({}).{}", isFloat(dtype) ? 'f' : 'i', nameOf(dtype), member);
        library.define("torch." + name, pythonNumbers(limit));
        if (dtype != DType::BFloat16)
            library.define("numpy." + name, isFloat(dtype) ? Value::ndarray(limit) : pythonNumbers(limit));
    };
    define("min", Array::filled(lowestOf(dtype), {}, dtype));
    if (isFloat(dtype)) {
        constexpr std::array epsilons = {0x1p-10, 0x1p-7, 0x1p-23, 0x1p-52};
        define("max", Array::filled(highestOf(dtype), {}, dtype));
        define("eps",
               Array::filled(epsilons.at(static_cast<int>(dtype) - static_cast<int>(DType::Float16)), {}, dtype));
    } else if (dtype != DType::UInt64) {
        const auto highest = static_cast<std::int64_t>(~0ULL >> (64 - 8 * byteSize(dtype) + (isSigned(dtype) ? 1 : 0)));
        define("max", Array::ofIntegers({&highest, 1}, {}));
    }
}

} // namespace

void addProperties(Library& library) {
    library.addForArrays({
        .title = "shape",
        .spellings = speltWithProperties({.numpy = "shape", .tensor = "size"}, {.ndarray = "shape", .tensor = "shape"}),
        .parameters = {{"array"}, {"dim", None{}}},
        .summary = "The length of each axis.",
        .run = shapeOfArray,
    });
    library.addForArrays({
        .title = "ndim",
        .spellings =
            speltWithProperties({.numpy = "ndim", .tensor = "dim ndimension"}, {.ndarray = "ndim", .tensor = "ndim"}),
        .parameters = {{"array"}},
        .summary = "The number of axes.",
        .run = [](Call& call) { return subjectOf(call).ndim(); },
    });
    library.addForArrays({
        .title = "numel",
        .spellings = speltWithProperties({.torch = "numel", .tensor = "numel nelement"}, {.ndarray = "size"}),
        .parameters = {{"array"}},
        .summary = "The number of values.",
        .run = [](Call& call) { return subjectOf(call).array.size(); },
    });
    library.addForArrays({
        .title = "dtype",
        .spellings = spelt({.ndarray = "dtype", .tensor = "dtype"}, Form::Property),
        .parameters = {{"array"}},
        .summary = "The type of the values.",
        .run = [](Call& call) { return dtypeObject(call.image().dtype(), call.image().kind); },
    });
    library.addForArrays({
        .title = "item",
        .spellings = spelt({.ndarray = "item", .tensor = "item"}),
        .parameters = {{"array"}},
        .summary = "The only value, as a Python number.",
        .run = onlyItem,
    });
    library.addForArrays({
        .title = "tolist",
        .spellings = spelt({.ndarray = "tolist", .tensor = "tolist"}),
        .parameters = {{"array"}},
        .summary = "The values, as nested lists of Python numbers.",
        .run = arrayToList,
    });
    library.addForArrays({
        .title = "iinfo",
        .spellings = spelt({.numpy = "iinfo finfo", .torch = "iinfo finfo"}),
        .parameters = {{"dtype", {}, "type"}},
        .summary = "A dtype's limits: `min`, `max`, and for floats `eps`.",
        .run = limitsOfDType,
    });
    for (int i = static_cast<int>(DType::UInt8); i <= static_cast<int>(DType::Float64); ++i)
        defineLimits(library, static_cast<DType>(i));
}

} // namespace rangelens
