#pragma once

#include "core/io/item.h"

#include <deque>

namespace rangelens {

/// An object in a pickle. A call is only written down, never made.
struct Pickled {
    enum class Type : std::uint8_t { Plain, Dict, List, Tuple, Global, Call, Persistent };

    Type type = Type::Plain;
    /// Of a Global or a Call, the full name.
    Item::Plain plain = {};
    /// A dict's keys and values in turn, a call's arguments, or a persistent id. They may form a cycle.
    std::vector<Pickled*> parts = {};
};

/// Reads a pickle as data. Throws FileError.
class Pickle {
public:
    /// `vet` sees the name of each class and function that the pickle refers to.
    Pickle(std::string_view bytes, const std::function<void(const std::string&)>& vet);

    const Pickled& root() const { return *stack_.back(); }

private:
    std::string_view take(std::size_t count);
    std::string takeLine();
    std::size_t takeNumber(std::size_t size);
    void push(Pickled object);
    Pickled* pop();
    std::vector<Pickled*> popLast(std::size_t count);
    std::vector<Pickled*> popToMark();
    void extend(Pickled::Type type, const std::vector<Pickled*>& parts);
    void recall(std::size_t key);
    void remember(std::size_t key);
    void reduce();
    bool readPlain(char opcode);
    bool readContainer(char opcode);
    void readOther(char opcode, const std::function<void(const std::string&)>& vet);

    std::string_view rest_;
    std::deque<Pickled> objects_;
    std::vector<Pickled*> stack_;
    std::vector<std::size_t> marks_;
    std::vector<Pickled*> memo_;
};

[[noreturn]] void throwDamagedPickle();

/// Throws FileError unless the object is, or is named by, a `T`.
template <class T>
const T& plainIn(const Pickled& object) {
    const T* held = std::get_if<T>(&object.plain);
    if (held == nullptr)
        throwDamagedPickle();
    return *held;
}

} // namespace rangelens
