#pragma once

#include "core/findings/rule.h"

/// What a step does to a mask, for the rules about masks.
namespace rangelens {

/// It gives labels new numbers because the user said which: a comparison, an assignment, a look-up.
bool remapsOnPurpose(const Link& link);
bool isThreshold(const Link& link);
/// It changes the dtype or the mode, and nobody expects it to change a label.
bool isConversion(const Link& link);
/// It may mix neighbouring labels, whether or not it did here.
bool blends(const Link& link);

/// How many labels stand for classes of the file.
Index classCount(const LabelTable& table);
/// Whether the final result has been seen, or the step after it raised.
bool canBeJudged(const Chain& chain);
/// Or else the run was stopped. That is enough for damage that is seldom undone.
bool showsDamage(const Chain& chain);
/// Whether an image goes through the same code as the mask's step.
bool isSharedWithImage(const Step& step, const Evidence& evidence);
/// The mask as its usual loader reads it.
const Value& maskFileOf(const Chain& chain, const Evidence& evidence);

/// Two classes that a step gave one label.
struct Collision {
    double first = 0;
    double second = 0;
    double label = 0;
};

/// The first such pair, as labels of the step's input. Empty if it moved the pixels.
std::optional<Collision> collisionAt(const Link& link);

/// Bools in the shape of the link's value, true where its label is one of those chosen.
Array pixelsWhere(const Link& link, const std::function<bool(const Label&)>& chosen);
/// Likewise, by the label that each pixel had before the step, which must not have moved them.
Array pixelsThatWere(const Link& link, const std::function<bool(const Label&)>& chosen);

} // namespace rangelens
