#pragma once

#include "core/program/editing/text_edit.h"
#include "core/program/syntax/syntax.h"
#include "core/program/trace.h"

namespace rangelens {

using Edits = std::vector<TextEdit>;

/// Both, or nothing if either is impossible.
Edits operator+(Edits left, const Edits& right);

/// Whether the transform is called where it is made, as in `ToTensor()(image)`.
bool isAppliedAtOnce(const Step& step);

/// Makes small edits to the user's code, in its own style. Each gives nothing where it cannot be done.
///
/// A *pattern* is Python in which `$` stands for an image: "$.convert('RGB')", "np.clip($, 0, 1)". Brackets are added
/// where they are needed, and in a list of transforms it becomes a `Lambda`. A *transform* is written without its
/// module, "PILToTensor()", and takes that of the step beside it, unless it starts with "v2.".
class Rewriter {
public:
    explicit Rewriter(Sources sources) : sources_(std::move(sources)) {}

    /// Whether the step is that Python function or class: "cv2.imread", or "ToTensor" for one of torchvision's. Only a
    /// fix may ask, since it has to write in that library's words.
    bool calls(const Step& step, std::initializer_list<std::string_view> names) const;

    Edits wrapResult(const Step& step, std::string_view pattern) const;
    /// Changes the image on its way into the step, and for no other use of it.
    Edits wrapInput(const Step& step, std::string_view pattern) const;
    /// For a step that is a transform class.
    Edits insertAfter(const Step& step, std::string_view transform) const;
    Edits insertBefore(const Step& step, std::string_view transform) const;

    /// For a transform class, `text` is a transform. For anything else it is a pattern, applied to the step's input.
    Edits replace(const Step& step, std::string_view text) const;
    /// Changes the last name of what is called: `to_tensor` to `pil_to_tensor`.
    Edits rename(const Step& step, std::string_view name) const;
    Edits remove(const Step& step) const;
    /// Changes the argument if it is written, else adds it with the parameter's name as its keyword.
    Edits setArgument(const Step& step, std::string_view parameter, std::string_view value) const;
    /// Adds a positional argument after the others. There must be no keyword.
    Edits appendArgument(const Step& step, std::string_view value) const;
    /// `(h, w)` becomes `(w, h)`.
    Edits reverseArgument(const Step& step, std::string_view parameter) const;
    Edits removeArgument(const Step& step, std::string_view parameter) const;

    /// These change one use of a transform, `self.transform(mask)`, where other images go through it too.
    /// In `pattern`, `$` is the image that it is given.
    Edits replaceApplication(const Step& step, std::string_view pattern) const;
    Edits wrapApplication(const Step& step, std::string_view pattern) const;
    /// `position` says which of the images that it is given.
    Edits wrapApplicationInput(const Step& step, std::size_t position, std::string_view pattern) const;
    /// The code of each image that it is given. Empty if that use is not written.
    std::vector<std::string> applicationInputs(const Step& step) const;

    /// "transforms." for `transforms.Resize(8)`.
    std::string moduleOf(const Step& step) const;
    /// Empty if it is not written.
    std::string argumentText(const Step& step, std::string_view parameter) const;
    std::string_view textAt(Span span) const;

    /// All of the file that the span is in.
    const std::string& fileOf(Span span) const { return sources_.find(span.file)->second; }

    /// The files that the edits change, with an import for each module that they bring in, if a file has imports at
    /// all.
    Sources apply(Edits edits) const;

private:
    /// A node and its ancestors, innermost last. Empty if nothing is written there.
    using Path = std::vector<const Node*>;

    Path pathTo(Span span) const;
    Edits substitute(Span target, Span operand, std::string_view pattern) const;
    Span inputOf(const Step& step) const;
    Edits insertBeside(const Step& step, std::string_view transform, bool before) const;
    Edits removeItem(const Node& parent, const Node& item, std::size_t firstItem) const;
    Edits removeStatement(const Node& statement) const;
    std::string withImports(std::string code, const TextEdit& first) const;
    const Node& rootOf(std::string_view file) const;

    Sources sources_;
    /// Each is parsed when first needed.
    mutable std::map<std::string_view, SyntaxTree> trees_;
};

} // namespace rangelens
