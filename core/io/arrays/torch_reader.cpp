#include "core/array/error.h"
#include "core/array/limits.h"
#include "core/array/rearrange.h"
#include "core/io/arrays/pickle.h"
#include "core/io/arrays/zip_archive.h"
#include "core/io/bytes.h"
#include "core/io/readers.h"
#include "core/io/samples.h"

#include <algorithm>
#include <array>

namespace rangelens {
namespace {

constexpr std::string_view rebuildTensor = "torch._utils._rebuild_tensor_v2";
constexpr std::string_view rebuildTensorWithDtype = "torch._utils._rebuild_tensor_v3";
constexpr std::string_view rebuildParameter = "torch._utils._rebuild_parameter";
constexpr std::string_view rebuildSubclass = "torch._tensor._rebuild_from_type_v2";
constexpr std::string_view legacyTorchMagic = "\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19";

/// The dtype that a storage class or a dtype's own name stands for.
std::optional<DType> torchDtypeNamed(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, DType>, 11> storages = {{
        {"torch.BoolStorage", DType::Bool},
        {"torch.ByteStorage", DType::UInt8},
        {"torch.CharStorage", DType::Int8},
        {"torch.ShortStorage", DType::Int16},
        {"torch.IntStorage", DType::Int32},
        {"torch.LongStorage", DType::Int64},
        {"torch.HalfStorage", DType::Float16},
        {"torch.BFloat16Storage", DType::BFloat16},
        {"torch.FloatStorage", DType::Float32},
        {"torch.DoubleStorage", DType::Float64},
        {"torch.storage.UntypedStorage", DType::UInt8},
    }};
    for (const auto& [storage, dtype] : storages)
        if (name == storage)
            return dtype;
    return name.starts_with("torch.") ? dtypeNamed(name.substr(name.find('.') + 1)) : std::nullopt;
}

[[noreturn]] void refusePickled(std::string_view name) {
    throw FileError("it holds {}, and RangeLens reads only tensors, numbers and text in dicts, lists and tuples. Save "
                    "the tensor alone: torch.save(tensor, path)",
                    name);
}

bool isTorchsOwn(const std::string& name) {
    constexpr std::array<std::string_view, 8> known = {
        rebuildTensor, rebuildTensorWithDtype, rebuildParameter, rebuildSubclass, "collections.OrderedDict",
        "torch.Size",  "torch.device",         "torch.Tensor"};
    return std::ranges::contains(known, name) || torchDtypeNamed(name);
}

const Pickled& partOf(const Pickled& object, std::size_t index) {
    if (index >= object.parts.size())
        throwDamagedPickle();
    return *object.parts[index];
}

Index pickledSize(const Pickled& object) {
    const Index size = plainIn<std::int64_t>(object);
    if (size < 0)
        throwDamagedPickle();
    if (size > maxArrayValues)
        throw LimitExceeded("a tensor in it spans more than 2^31 values");
    return size;
}

Shape pickledSizes(const Pickled& tuple) {
    Shape sizes;
    for (const Pickled* part : tuple.parts)
        sizes.push_back(pickledSize(*part));
    return sizes;
}

/// How many elements of its storage a tensor needs.
Index storageReach(const Layout& place) {
    checkShape(place.shape);
    if (elementCount(place.shape) == 0)
        return 0;
    Index reach = place.offset + 1;
    for (int axis = 0; axis < place.ndim(); ++axis)
        reach += (place.shape[axis] - 1) * place.strides[axis];
    return reach;
}

/// Turns what torch.save pickled into items.
class TorchContent {
public:
    TorchContent(std::shared_ptr<ZipArchive> archive, std::string folder)
        : archive_(std::move(archive)), folder_(std::move(folder)) {}

    Item itemOf(const Pickled& object, int depth) {
        constexpr int deepest = 100;
        spend(object);
        if (depth > deepest)
            throw FileError("its containers are nested more than {} deep, or hold themselves", deepest);
        switch (object.type) {
        case Pickled::Type::Plain: return {.plain = object.plain};
        case Pickled::Type::Dict: return dictOf(object, depth);
        case Pickled::Type::List: return sequenceOf(Item::Type::List, object, depth);
        case Pickled::Type::Tuple: return sequenceOf(Item::Type::Tuple, object, depth);
        case Pickled::Type::Call: return resultOf(object, depth);
        case Pickled::Type::Global: return {.type = Item::Type::Opaque};
        default: refusePickled("a bare storage");
        }
    }

private:
    /// A small pickle can name one list very many times.
    void spend(const Pickled& object) {
        const auto* text = std::get_if<std::string>(&object.plain);
        budget_ -= 1 + (text != nullptr ? std::ssize(*text) / 128 : 0);
        if (budget_ < 0)
            throw LimitExceeded("it holds more than a million items");
    }

    Item sequenceOf(Item::Type type, const Pickled& object, int depth) {
        Item sequence = {.type = type};
        for (const Pickled* part : object.parts)
            sequence.children.push_back(itemOf(*part, depth + 1));
        return sequence;
    }

    Item dictOf(const Pickled& object, int depth) {
        Item dict = {.type = Item::Type::Dict};
        for (std::size_t i = 0; i < object.parts.size(); i += 2) {
            Item key = itemOf(*object.parts[i], depth + 1);
            if (key.type != Item::Type::Plain)
                refusePickled("a dict whose keys are not numbers or text");
            dict.add(std::move(key.plain), itemOf(*object.parts[i + 1], depth + 1));
        }
        return dict;
    }

    Item resultOf(const Pickled& call, int depth) {
        const auto& function = plainIn<std::string>(call);
        if (function == rebuildParameter || function == "torch.Size")
            return itemOf(partOf(call, 0), depth + 1);
        if (function == rebuildSubclass)
            return subclassOf(call, depth);
        if (function != rebuildTensor && function != rebuildTensorWithDtype)
            return {.type = Item::Type::Opaque};
        const std::size_t usualArguments = function == rebuildTensor ? 6 : 7;
        if (call.parts.size() > usualArguments && !call.parts.back()->parts.empty())
            refusePickled("a lazily negated tensor");
        const Pickled& storage = partOf(partOf(call, 0), 0);
        const Pickled& type = function == rebuildTensor ? partOf(storage, 1) : partOf(call, 6);
        const std::optional<DType> dtype = torchDtypeNamed(plainIn<std::string>(type));
        if (!dtype || partOf(call, 2).parts.size() != partOf(call, 3).parts.size() ||
            partOf(call, 2).parts.size() > maxArrayAxes)
            throwDamagedPickle();
        spend(partOf(storage, 2));
        return tensorIn(folder_ + "data/" + plainIn<std::string>(partOf(storage, 2)), *dtype,
                        {pickledSizes(partOf(call, 2)), pickledSizes(partOf(call, 3)), pickledSize(partOf(call, 1))});
    }

    Item subclassOf(const Pickled& call, int depth) {
        const auto& type = plainIn<std::string>(partOf(call, 1));
        const bool isMask = type == "torchvision.tv_tensors._mask.Mask";
        if (!isMask && type != "torchvision.tv_tensors._image.Image")
            return {.type = Item::Type::Opaque};
        Item tensor = itemOf({Pickled::Type::Call, partOf(call, 0).plain, partOf(call, 2).parts}, depth + 1);
        tensor.decode = [decode = tensor.decode, isMask](ByteSource& source) {
            Value value = decode(source);
            value.tensorType = isMask ? TensorType::Mask : TensorType::Image;
            return value;
        };
        return tensor;
    }

    Item tensorIn(const std::string& member, DType dtype, const Layout& place) const {
        return Item::array(
            [archive = archive_, member, dtype, place](const ByteSource& source) {
                const Shape stored = {storageReach(place)};
                archive->require(member, storedSize(dtype, stored));
                const Array memory = readSamples(
                    dtype, stored, false, [&](std::span<std::byte> into) { archive->read(source, member, 0, into); });
                Value tensor =
                    Value::tensor(stored[0] == 0 ? Array::filled(0, place.shape, dtype) : viewOf(memory, place));
                tensor.pythonLayout = place;
                return tensor;
            },
            place.ndim() >= 2);
    }

    std::shared_ptr<ZipArchive> archive_;
    std::string folder_;
    Index budget_ = 1'000'000;
};

Item listTorch(ByteSource& source) {
    constexpr Index longestPickle = Index{64} << 20;
    if (source.text(0, 4) != zipMagic)
        throw FileError("it is in the format of torch before 1.6. Save it again: torch.save(torch.load(path), path)");
    const auto archive = std::make_shared<ZipArchive>(source, ZipArchive::Checksums::MayBeZero);
    const std::vector<std::string> names = archive->names();
    const std::string folder = names.empty() ? "" : names.front().substr(0, names.front().find('/') + 1);
    if (std::ranges::contains(names, folder + "byteorder") && archive->text(source, folder + "byteorder", 3) == "big")
        throw FileError("it was saved on a big-endian machine. Load it with torch and save it again");
    std::string foreign;
    const Pickle pickle(archive->text(source, folder + "data.pkl", longestPickle), [&](const std::string& name) {
        if (foreign.empty() && !isTorchsOwn(name))
            foreign = name;
    });
    Item root = TorchContent(archive, folder).itemOf(pickle.root(), 0);
    root.firstForeignType = foreign;
    return root;
}

bool startsAsTorchFile(std::string_view start) {
    constexpr std::size_t nameOffset = 30;
    if (start.starts_with('\x80'))
        return start.substr(0, 32).contains(legacyTorchMagic);
    if (!start.starts_with(zipMagic) || start.size() < nameOffset)
        return false;
    const std::string_view firstMember = start.substr(nameOffset, littleEndian(start.substr(26, 2)));
    return firstMember.ends_with("/data.pkl") || firstMember.ends_with("/data/0") || firstMember.ends_with("/version");
}

} // namespace

const Reader torchReader = {"PT", {".pt", ".pth"}, Reader::Holds::Arrays, startsAsTorchFile, nullptr, listTorch};

} // namespace rangelens
