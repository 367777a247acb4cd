#include "core/program/evaluator/open_images.h"

#include "core/program/evaluator/unknown.h"

#include <ranges>

namespace rangelens {

OpenImages::State* OpenImages::find(const Object& image) {
    const bool isPil = image.value() != nullptr && image.value()->kind == Kind::Pil;
    const auto found = isPil ? images_.find(image.value()->block) : images_.end();
    return found == images_.end() ? nullptr : &found->second;
}

void OpenImages::noteOpened(const Value& image, std::string_view format, std::size_t stream) {
    // WebP's decoder takes the whole file at once.
    images_[image.block] = {.isRead = format == "WebP", .isPng = format == "PNG", .stream = stream};
}

void OpenImages::noteRead(const Object& image) {
    if (State* state = find(image))
        state->isRead = true;
}

void OpenImages::check(const Call& call) {
    const std::string& name = call.spelling().name;
    State* own = call.arguments().empty() ? nullptr : find(call.first());
    if (name == "PIL.Image.Image.close")
        images_[call.image().block].error = "ValueError";
    if (name == "PIL.Image.Image.verify" && own != nullptr) {
        if (own->isRead && own->isPng)
            throw PythonError("RuntimeError", "verify must be called directly after open");
        leaveWith(call.first());
    }
    if (call.effect.motion == Motion::None && name != "PIL.Image.Image.load")
        return;
    forEachLeaf(Object::tuple(call.arguments()), [&](const Object& leaf) {
        State* state = find(leaf);
        if (state == nullptr || call.effect.isSkipped)
            return;
        if (!state->error.empty() &&
            (!call.drawnText.empty() || (call.api() != Api::Plain && call.effect.movesPixels())))
            throw Unsupported("this image's file has been closed, and whether this step reads it is not known");
        if (!state->error.empty())
            throw PythonError(std::string(state->error),
                              "this image has been closed, by `close`, `verify` or the end of `with`. Use it before "
                              "that, or open it again");
        state->isRead = true;
    });
}

void OpenImages::leaveWith(const Object& manager) {
    if (State* state = find(manager); state != nullptr && !state->isRead && state->error.empty())
        state->error = "AssertionError";
    if (const Unknown* file = asUnknown(manager); file != nullptr && file->origin == "builtins.open")
        for (State& state : images_ | std::views::values)
            if (!state.isRead && state.stream == file->identity)
                state.error = "ValueError";
}

} // namespace rangelens
