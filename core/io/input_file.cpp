#include "core/io/input_file.h"

#include "core/array/error.h"
#include "core/array/listing.h"
#include "core/io/readers.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>

namespace rangelens {

struct FileEntry {
    std::string subscript;
    const Item* item = nullptr;
    std::optional<Value> value = {};
    /// Kept, so that a large damaged array is not decoded again at each keystroke. A limit may pass, and is not kept.
    std::optional<std::string> damage = {};
};

namespace {

/// `letters` is the budget for all names, since a small file can put very many items under one long key.
void collectEntries(const Item& item, const std::string& subscript, std::vector<FileEntry>& entries, Index& letters) {
    letters -= std::ssize(subscript);
    if (letters < 0)
        throw LimitExceeded("the names of its items are too long");
    if (item.type == Item::Type::Array)
        entries.push_back({subscript, &item});
    for (std::size_t i = 0; i < item.children.size(); ++i)
        collectEntries(item.children[i], subscript + item.subscriptOf(i), entries, letters);
}

std::string entriesInWords(const std::vector<FileEntry>& entries) {
    constexpr std::size_t mostShown = 20;
    return entries.front().subscript.empty() ? "a single array"
                                             : listed(entries, &FileEntry::subscript, ", ", mostShown);
}

} // namespace

struct InputFile::State {
    std::string name;
    std::filesystem::path path;
    std::vector<std::byte> content;

    std::mutex variantsMutex;
    std::map<std::string, std::optional<Value>> variants;

    std::mutex mutex;
    const Reader* reader = nullptr;
    std::unique_ptr<const Item> root;
    std::vector<FileEntry> entries;
    std::optional<std::string> listingDamage;
    std::map<Value (*)(ByteSource&), FileEntry> otherReadings;

    /// Opens the content and calls `use`. Whatever goes wrong comes out with the file's name.
    template <class Use>
    void open(std::optional<std::string>& damage, const Use& use) {
        try {
            if (!damage) {
                ByteSource source = path.empty() ? ByteSource(std::span(content)) : ByteSource(path);
                return use(source);
            }
        } catch (const FileError& error) {
            damage = error.what();
        } catch (const std::system_error& error) {
            throw FileError("Cannot read {}: {}", name, error.code().message());
        } catch (const LimitExceeded& error) {
            throw LimitExceeded("Cannot read {}: {}", name, error.what());
        } catch (const std::bad_alloc&) {
            throw LimitExceeded("Cannot read {}: there is not enough free memory", name);
        }
        throw FileError("Cannot read {}: {}", name, *damage);
    }

    /// Finds the format and the entries, once. Hold the lock that it returns.
    std::unique_lock<std::mutex> listed() {
        std::unique_lock lock(mutex);
        if (!root)
            open(listingDamage, [&](ByteSource& source) {
                reader = &readerFor(source);
                auto found =
                    std::make_unique<const Item>(reader->list ? reader->list(source) : Item::array(reader->read));
                Index letters = Index{64} << 20;
                entries.clear();
                collectEntries(*found, "", entries, letters);
                root = std::move(found);
            });
        return lock;
    }

    FileEntry& entryAt(std::string_view subscript) {
        if (entries.empty() && !root->firstForeignType.empty())
            throw FileError(
                "Cannot read {}: it holds {}, and no tensor outside of such objects. Save the tensor alone: "
                "torch.save(tensor, path)",
                name, root->firstForeignType);
        if (entries.empty())
            throw FileError("Cannot read {}: it holds no array", name);
        if (subscript.empty()) {
            const auto picture = std::ranges::find_if(entries, &Item::canBePicture, &FileEntry::item);
            return picture != entries.end() ? *picture : entries.front();
        }
        const auto found = std::ranges::find(entries, subscript, &FileEntry::subscript);
        if (found == entries.end())
            throw FileError("{} has no array {}. It holds {}", name, subscript, entriesInWords(entries));
        return *found;
    }
};

InputFile::InputFile(std::filesystem::path path) : state_(std::make_unique<State>()) {
    state_->name = path.string();
    state_->path = std::move(path);
}

InputFile::InputFile(std::string name, std::vector<std::byte> content) : state_(std::make_unique<State>()) {
    state_->name = std::move(name);
    state_->content = std::move(content);
}

InputFile::~InputFile() = default;

const std::string& InputFile::name() const {
    return state_->name;
}

const std::filesystem::path& InputFile::path() const {
    return state_->path;
}

std::string_view InputFile::format() const {
    const auto lock = state_->listed();
    return state_->reader->format;
}

std::vector<std::string> InputFile::entries() const {
    const auto lock = state_->listed();
    std::vector<std::string> subscripts;
    for (const FileEntry& entry : state_->entries)
        if (!entry.subscript.empty())
            subscripts.push_back(entry.subscript);
    return subscripts;
}

std::string InputFile::defaultEntry() const {
    const auto lock = state_->listed();
    return state_->entries.empty() ? "" : state_->entryAt({}).subscript;
}

std::optional<Value> InputFile::decodedAs(const std::string& variant, const Decode& decode) const {
    const std::scoped_lock lock(state_->variantsMutex);
    if (const auto found = state_->variants.find(variant); found != state_->variants.end())
        return found->second;
    try {
        ByteSource source = path().empty() ? ByteSource(std::span(state_->content)) : ByteSource(path());
        return state_->variants[variant] = decode(source.whole());
    } catch (const std::system_error& error) {
        throw FileError("Cannot read {}: {}", name(), error.code().message());
    }
}

const Value& InputFile::value(std::string_view entry) const {
    const auto lock = state_->listed();
    FileEntry& found = state_->entryAt(entry);
    if (!found.value)
        state_->open(found.damage, [&](ByteSource& source) { found.value = found.item->decode(source); });
    return *found.value;
}

const Value& InputFile::valueReadBy(Value (*read)(ByteSource&)) const {
    const auto lock = state_->listed();
    FileEntry& reading = state_->otherReadings[read];
    if (!reading.value)
        state_->open(reading.damage, [&](ByteSource& source) { reading.value = read(source); });
    return *reading.value;
}

Index InputFile::decodedBytes() const {
    const std::scoped_lock lock(state_->mutex);
    Index bytes = 0;
    for (const FileEntry& entry : state_->entries)
        bytes += entry.value ? entry.value->array.size() * byteSize(entry.value->dtype()) : 0;
    return bytes;
}

const Item& InputFile::content() const {
    const auto lock = state_->listed();
    return *state_->root;
}

} // namespace rangelens
