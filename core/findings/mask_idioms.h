#pragma once

#include "core/findings/rule.h"

/// The edits that several fixes for masks need.
namespace rangelens {

/// Makes the step copy the nearest pixel instead of blending.
Edits useNearest(const Rewriter& rewriter, const Step& step);
/// The code in `span`, after edits that lie within it.
std::string editedText(const Rewriter& rewriter, Span span, Edits edits);
/// Whether the step changes the values as if they were brightness.
bool scalesValues(const Link& link);
/// Whether the classes of the file are 0 and 255, which stand for 0 and 1.
bool isBlackAndWhite(const Chain& chain);
/// Changes what the chain gives, and not what the same transform does to an image.
Edits wrapMaskResult(const Rewriter& rewriter, const Chain& chain, const std::string& pattern);

/// Ways to keep the ids that a conversion has no room for.
std::vector<Proposal> wideningProposals(const Rewriter& rewriter, const Link& link);
/// Ways to take the mask out of a transform that was made for images, leaving its other uses as they are.
std::vector<Proposal> ownTransformProposals(const Rewriter& rewriter, const Chain& chain, const Link& link);
/// `ownTransformProposals` if an image shares the step, else `direct` as well.
std::vector<Proposal> sparingTheImage(const Rewriter& rewriter, const Chain& chain, const Link& link,
                                      const Evidence& evidence, std::vector<Proposal> direct);

} // namespace rangelens
