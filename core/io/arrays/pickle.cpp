#include "core/io/arrays/pickle.h"

#include "core/array/error.h"
#include "core/io/bytes.h"

#include <bit>

namespace rangelens {
namespace {

constexpr std::size_t mostPickledObjects = 2'000'000;

std::int64_t signedLittleEndian(std::string_view bytes) {
    if (bytes.size() > 8)
        throw FileError("it holds an integer of more than 64 bits");
    std::uint64_t number = !bytes.empty() && static_cast<std::int8_t>(bytes.back()) < 0 ? ~std::uint64_t{0} : 0;
    for (std::size_t i = bytes.size(); i-- > 0;)
        number = number << 8 | static_cast<std::uint8_t>(bytes[i]);
    return static_cast<std::int64_t>(number);
}

double bigEndianDouble(std::string_view bytes) {
    return std::bit_cast<double>(std::uint64_t{bigEndian(bytes.substr(0, 4))} << 32 | bigEndian(bytes.substr(4)));
}

} // namespace

void throwDamagedPickle() {
    throw FileError("the pickle that lists its content is damaged");
}

Pickle::Pickle(std::string_view bytes, const std::function<void(const std::string&)>& vet) : rest_(bytes) {
    for (char opcode = take(1)[0]; opcode != '.'; opcode = take(1)[0]) {
        if (!readPlain(opcode) && !readContainer(opcode))
            readOther(opcode, vet);
        if (objects_.size() + stack_.size() + marks_.size() > mostPickledObjects)
            throw LimitExceeded("it holds more than {} objects", mostPickledObjects);
    }
    if (stack_.size() != 1)
        throwDamagedPickle();
}

std::string_view Pickle::take(std::size_t count) {
    if (count > rest_.size())
        throwDamagedPickle();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
}

std::string Pickle::takeLine() {
    std::string line(take(rest_.find('\n')));
    take(1);
    return line;
}

std::size_t Pickle::takeNumber(std::size_t size) {
    return littleEndian(take(size));
}

void Pickle::push(Pickled object) {
    stack_.push_back(&objects_.emplace_back(std::move(object)));
}

Pickled* Pickle::pop() {
    return popLast(1).front();
}

std::vector<Pickled*> Pickle::popLast(std::size_t count) {
    if (count > stack_.size())
        throwDamagedPickle();
    std::vector<Pickled*> popped(stack_.end() - static_cast<Index>(count), stack_.end());
    stack_.resize(stack_.size() - count);
    return popped;
}

std::vector<Pickled*> Pickle::popToMark() {
    if (marks_.empty())
        throwDamagedPickle();
    const std::size_t mark = marks_.back();
    marks_.pop_back();
    return popLast(stack_.size() - mark);
}

void Pickle::extend(Pickled::Type type, const std::vector<Pickled*>& parts) {
    // What is put into an object of an unknown class stays unread with it.
    if (!stack_.empty() && stack_.back()->type == Pickled::Type::Call)
        return;
    if (stack_.empty() || stack_.back()->type != type || (type == Pickled::Type::Dict && parts.size() % 2 != 0))
        throwDamagedPickle();
    stack_.back()->parts.append_range(parts);
}

void Pickle::recall(std::size_t key) {
    if (key >= memo_.size() || memo_[key] == nullptr)
        throwDamagedPickle();
    stack_.push_back(memo_[key]);
}

void Pickle::remember(std::size_t key) {
    if (stack_.empty() || key > mostPickledObjects)
        throwDamagedPickle();
    memo_.resize(std::max(memo_.size(), key + 1));
    memo_[key] = stack_.back();
}

void Pickle::reduce() {
    constexpr std::size_t mostArguments = 16;
    const Pickled& arguments = *pop();
    const Pickled& function = *pop();
    if (function.type != Pickled::Type::Global || arguments.parts.size() > mostArguments)
        throwDamagedPickle();
    if (plainIn<std::string>(function) == "collections.OrderedDict" && arguments.parts.empty())
        push({Pickled::Type::Dict});
    else
        push({Pickled::Type::Call, function.plain, arguments.parts});
}

bool Pickle::readPlain(char opcode) {
    switch (opcode) {
    case 'N': push({}); break;
    case '\x88': push({.plain = true}); break;
    case '\x89': push({.plain = false}); break;
    case 'K': push({.plain = static_cast<std::int64_t>(takeNumber(1))}); break;
    case 'M': push({.plain = static_cast<std::int64_t>(takeNumber(2))}); break;
    case 'J': push({.plain = signedLittleEndian(take(4))}); break;
    case '\x8a': push({.plain = signedLittleEndian(take(takeNumber(1)))}); break;
    case 'G': push({.plain = bigEndianDouble(take(8))}); break;
    case 'X': push({.plain = std::string(take(takeNumber(4)))}); break;
    case '\x8c': push({.plain = std::string(take(takeNumber(1)))}); break;
    case 'B':
        take(takeNumber(4));
        push({Pickled::Type::Call, "bytes"});
        break;
    case 'C':
        take(takeNumber(1));
        push({Pickled::Type::Call, "bytes"});
        break;
    default: return false;
    }
    return true;
}

bool Pickle::readContainer(char opcode) {
    using Type = Pickled::Type;
    switch (opcode) {
    case '(': marks_.push_back(stack_.size()); break;
    case '}': push({Type::Dict}); break;
    case ']': push({Type::List}); break;
    case ')': push({Type::Tuple}); break;
    case 't': push({Type::Tuple, {}, popToMark()}); break;
    case '\x85': push({Type::Tuple, {}, popLast(1)}); break;
    case '\x86': push({Type::Tuple, {}, popLast(2)}); break;
    case '\x87': push({Type::Tuple, {}, popLast(3)}); break;
    case 'a': extend(Type::List, popLast(1)); break;
    case 'e': extend(Type::List, popToMark()); break;
    case 's': extend(Type::Dict, popLast(2)); break;
    case 'u': extend(Type::Dict, popToMark()); break;
    // The attributes of an OrderedDict, such as a state dict's `_metadata`, are no part of its content.
    case 'b':
        pop();
        extend(Type::Dict, {});
        break;
    default: return false;
    }
    return true;
}

void Pickle::readOther(char opcode, const std::function<void(const std::string&)>& vet) {
    const auto pushGlobal = [&](const std::string& module, const std::string& name) {
        vet(module + "." + name);
        push({Pickled::Type::Global, module + "." + name});
    };
    switch (opcode) {
    case '\x80': take(1); break;
    case '\x95': take(8); break;
    case 'q': remember(takeNumber(1)); break;
    case 'r': remember(takeNumber(4)); break;
    case '\x94': remember(memo_.size()); break;
    case 'h': recall(takeNumber(1)); break;
    case 'j': recall(takeNumber(4)); break;
    case 'R':
    case '\x81': reduce(); break;
    case 'Q': push({Pickled::Type::Persistent, {}, {pop()}}); break;
    case 'c': {
        const std::string module = takeLine();
        return pushGlobal(module, takeLine());
    }
    case '\x93': {
        const std::vector<Pickled*> names = popLast(2);
        return pushGlobal(plainIn<std::string>(*names[0]), plainIn<std::string>(*names[1]));
    }
    default:
        throw FileError("it is damaged, or holds more than tensors and plain containers (pickle opcode {:#04x})",
                        static_cast<std::uint8_t>(opcode));
    }
}

} // namespace rangelens
