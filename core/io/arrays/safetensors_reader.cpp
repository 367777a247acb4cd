#include "core/array/error.h"
#include "core/io/bytes.h"
#include "core/io/readers.h"
#include "core/io/samples.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace rangelens {
namespace {

struct SafeTensor {
    std::string name;
    DType dtype = DType::UInt8;
    Shape shape;
    Index offset = 0;
};

DType safetensorsDtype(const std::string& name) {
    // In the order of DType.
    constexpr std::array<std::string_view, 13> names = {"BOOL", "U8",  "I8",  "U16",  "I16", "U32", "I32",
                                                        "U64",  "I64", "F16", "BF16", "F32", "F64"};
    const auto* const found = std::ranges::find(names, name);
    if (found == names.end())
        throw FileError("it holds a tensor of type {}; save it as float32", name);
    return static_cast<DType>(found - names.begin());
}

SafeTensor describedTensor(const std::string& name, const nlohmann::json& fields, const ByteSource& source,
                           Index start) {
    for (const char* key : {"data_offsets", "shape"})
        for (const nlohmann::json& number : fields.at(key))
            if (!number.is_number_unsigned())
                throw FileError("the size of the tensor '{}' is damaged", name);
    const auto [begin, end] = fields.at("data_offsets").get<std::array<Index, 2>>();
    const DType dtype = safetensorsDtype(fields.at("dtype").get<std::string>());
    const auto shape = fields.at("shape").get<Shape>();
    if (begin < 0 || end < begin || end > Index{1} << 60 ||
        std::ranges::any_of(shape, [](Index size) { return size < 0; }) || end - begin != storedSize(dtype, shape))
        throw FileError("the size of the tensor '{}' is damaged", name);
    source.require(start, end);
    return {name, dtype, shape, start + begin};
}

std::vector<SafeTensor> readSafetensorsHeader(const ByteSource& source) {
    constexpr Index longestHeader = 100'000'000;
    const Index length = littleEndian(source.text(0, 4));
    if (length > longestHeader)
        throw FileError("the safetensors header is damaged: it claims {} bytes", length);
    std::vector<SafeTensor> tensors;
    try {
        const auto header = nlohmann::json::parse(source.text(8, length));
        for (const auto& field : header.items())
            if (field.key() != "__metadata__")
                tensors.push_back(describedTensor(field.key(), field.value(), source, 8 + length));
    } catch (const nlohmann::json::exception&) {
        throw FileError("the safetensors header is damaged");
    }
    std::ranges::sort(tensors, {}, [](const SafeTensor& tensor) { return std::tie(tensor.offset, tensor.name); });
    return tensors;
}

Item listSafetensors(ByteSource& listed) {
    Item dict = {.type = Item::Type::Dict};
    for (const SafeTensor& tensor : readSafetensorsHeader(listed))
        dict.add(tensor.name, Item::array(
                                  [tensor](const ByteSource& source) {
                                      return Value::tensor(readSamples(
                                          tensor.dtype, tensor.shape, false,
                                          [&](std::span<std::byte> into) { source.read(tensor.offset, into); }));
                                  },
                                  tensor.shape.size() >= 2));
    return dict;
}

bool startsAsSafetensors(std::string_view start) {
    return start.size() > 8 && littleEndian(start.substr(4, 4)) == 0 && start[8] == '{';
}

} // namespace

const Reader safetensorsReader = {"safetensors",       {".safetensors"}, Reader::Holds::Arrays,
                                  startsAsSafetensors, nullptr,          listSafetensors};

} // namespace rangelens
