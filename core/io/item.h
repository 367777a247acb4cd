#pragma once

#include "core/array/value.h"

#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace rangelens {

class ByteSource;

/// What a file holds, as Python would load it: an array, plain data, or a container of more items.
struct Item {
    /// `Opaque` stands for what RangeLens does not read, such as an array of text beside the images in a .npz.
    enum class Type : std::uint8_t { Plain, Array, Dict, List, Tuple, Opaque };
    using Plain = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

    Type type = Type::Plain;
    Plain plain = {};
    /// Decodes an array, so that a checkpoint of thousands opens at once. Throws as a reader does.
    std::function<Value(ByteSource&)> decode = {};
    /// A dict has one for each child.
    std::vector<Plain> keys = {};
    std::vector<Item> children = {};

    /// Of an array: it has at least two axes, unlike a label or a list of numbers.
    bool canBePicture = false;
    /// Of a .pt file's root: a class in it that is none of torch's own.
    std::string firstForeignType = {};

    static Item array(std::function<Value(ByteSource&)> decode, bool canBePicture = true);
    /// Adds to a dict.
    void add(Plain key, Item child);
    /// As Python text: "['image']", "[0]".
    std::string subscriptOf(std::size_t child) const;
};

std::string quotedAsPython(std::string_view text);

} // namespace rangelens
