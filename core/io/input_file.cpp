#include "core/io/input_file.h"

#include "core/array/error.h"
#include "core/io/readers.h"

#include <mutex>
#include <optional>

namespace rangelens {

struct InputFile::State {
    std::string name;
    std::filesystem::path path;
    std::vector<std::byte> content;

    std::mutex mutex;
    const Reader* reader = nullptr;
    std::optional<Value> value;
    /// Kept, so that a large damaged file is not decoded again at each keystroke. A limit may pass, and is not kept.
    std::optional<std::string> damage;

    /// Opens the content, finds its reader, and calls `use`. Whatever goes wrong comes out with the file's name.
    template <class Use>
    void open(const Use& use) {
        try {
            if (!damage) {
                ByteSource source = path.empty() ? ByteSource(std::span(content)) : ByteSource(path);
                reader = &readerFor(source);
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
    const std::scoped_lock lock(state_->mutex);
    if (!state_->reader)
        state_->open([](const ByteSource&) {});
    return state_->reader->format;
}

const Value& InputFile::value() const {
    const std::scoped_lock lock(state_->mutex);
    if (!state_->value)
        state_->open([&](ByteSource& source) { state_->value = state_->reader->read(source); });
    return *state_->value;
}

} // namespace rangelens
