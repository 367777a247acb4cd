#pragma once

#include "core/array/error.h"
#include "core/ops/catalogue.h"
#include "core/ops/site.h"

#include <string_view>

namespace rangelens {

class InputFile;
class Randomness;

struct Argument {
    Object value;
    /// Empty for a positional argument.
    std::string keyword = {};
    ArgumentSite site = {};
};

using Arguments = std::vector<Argument>;

std::vector<Object> valuesOf(const Arguments& arguments);

/// What an operation may ask of whoever runs the program.
class Context {
public:
    virtual ~Context() = default;

    /// Calls a transform, a library's function or one of the user's.
    virtual Object invoke(const Object& callable, const std::vector<Object>& arguments) = 0;
    /// Runs the operation, and records a stage for each image that it gives.
    virtual Object perform(Call& call) = 0;
    /// The file that the loader now running stands for.
    virtual const InputFile& file() = 0;
    virtual Randomness& randomness() = 0;
    /// Whether the code has set `ImageFile.LOAD_TRUNCATED_IMAGES`.
    virtual bool loadsTruncatedImages() const = 0;
    /// Stands for an unsupported object through which the call's image can be changed. Using it stops with `message`.
    virtual Object opaqueViewOf(const Call& call, std::string message) = 0;
};

/// One use of an operation, with its arguments bound to the parameters.
class Call {
public:
    /// A transform's first parameter, the image, is left for `withImage`.
    Call(Spelt spelt, const Arguments& arguments, Site site, std::string code, Context& context);

    const Operation& operation() const { return *spelt_.operation; }
    const Spelling& spelling() const { return *spelt_.spelling; }
    Api api() const { return spelling().api; }
    /// The spelling's last part: "Resize", "astype".
    std::string_view name() const;
    const Site& site() const { return site_; }
    const std::string& code() const { return code_; }
    Context& context() const { return *context_; }

    /// Name a gathering parameter without its stars.
    const Object& operator[](std::string_view parameter) const;
    /// Null if there is no such parameter.
    const Object* find(std::string_view parameter) const;
    bool wasGiven(std::string_view parameter) const;
    /// In the order of the parameters.
    const std::vector<Object>& arguments() const { return arguments_; }
    const Object& first() const { return arguments_.front(); }
    /// The first argument. Raises TypeError unless it is a PIL image, ndarray or tensor.
    const Value& image() const;
    /// As `image()`, and raises TypeError if it is of another kind.
    const Value& image(Kind kind) const;
    /// Stops as unsupported if one of these parameters has other than its default.
    void requireDefaults(std::initializer_list<std::string_view> parameters) const;

    /// Stops as unsupported if the run ignored an argument that was given.
    void requireAllRead() const;

    Call withImage(Object image) const;

    /// The result of an operation that overwrites `target` with `computed`, which has the same shape and dtype.
    Value inPlace(const Value& target, const Value& computed);
    bool wroteInPlace() const { return wroteInPlace_; }

    /// Whether the result takes the place of the first argument, as a method that changes a PIL image has it.
    bool replacesInput = false;
    /// What the operation's `draw` gave.
    Object drawn;
    /// The draw in words, for the user: "flipped", "angle -12.4".
    std::string drawnText;
    /// The operation's, until `run` completes it.
    Effect effect;

private:
    void bind(const Argument& argument, std::size_t& nextPositional);
    std::size_t indexOf(std::string_view parameter) const;

    Spelt spelt_;
    Site site_;
    std::string code_;
    Context* context_;
    std::vector<Object> arguments_;
    std::vector<bool> given_;
    mutable std::vector<bool> read_;
    bool wroteInPlace_ = false;
};

/// An instance of a transform class, waiting for an image.
struct Transform {
    Spelt spelt;
    Call construction;
};

/// Calls the transform as torchvision would: v2 draws once, then goes through all the images among its inputs.
Object applyTransform(const Transform& transform, const std::vector<Object>& inputs);

} // namespace rangelens
