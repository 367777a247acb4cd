#pragma once

#include "core/findings/rule.h"

/// How each library spells what several fixes need, as patterns for the `Rewriter`.
namespace rangelens {

/// "$.float()" or "$.astype(np.float32)".
std::string castPattern(const Value& value, DType dtype);
std::string clipPattern(const Value& value, double low, double high);
/// Reorders the axes of `value` as `letters` say. Empty if it has other axes.
std::string permutePattern(const Value& value, std::string_view letters);

/// Changes the file's image right after it is opened, whether or not the code opens it itself.
Edits wrapSource(const Rewriter& rewriter, const Chain& chain, std::string_view pattern);
/// Loads the chain's file as RGB, in the way of its loader.
Edits loadAsRgb(const Rewriter& rewriter, const Chain& chain);
/// Undoes the last standardisation before `link`, where its values are next taken for 0..1.
Edits undoStandardising(const Rewriter& rewriter, const Chain& chain, const Link& link);

} // namespace rangelens
