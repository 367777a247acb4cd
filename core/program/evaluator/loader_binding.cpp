#include "core/program/evaluator/loader_binding.h"

#include "core/program/evaluator/wording.h"

#include <algorithm>

namespace rangelens {

bool LoaderBinding::mentionsMaskName(std::string_view code, bool onlyParameters) const {
    return std::ranges::any_of(maskNames_, [&](const auto& entry) {
        return (entry.second || !onlyParameters) && mentions(code, entry.first);
    });
}

void LoaderBinding::noteAssignment(const std::string& name, std::string_view code) {
    if (!suggestsImage(name) && (suggestsMask(code) || mentionsMaskName(code, false)))
        maskNames_[name] = mentionsMaskName(code, true);
    else
        maskNames_.erase(name);
}

void LoaderBinding::noteParameter(const std::string& name, std::string_view code) {
    if ((suggestsPath(name) || name.size() == 1) && sourceFor(code) == Source::Mask)
        maskNames_[name] = true;
    else
        maskNames_.erase(name);
}

Source LoaderBinding::sourceFor(std::string_view argument) const {
    if (suggestsMask(filling))
        return Source::Mask;
    const bool fillsImage = suggestsImage(filling);
    // `image = Image.open(mask_path.replace("masks", "images"))` names both.
    if (fillsImage && suggestsImage(argument))
        return Source::File;
    return suggestsMask(argument) || mentionsMaskName(argument, fillsImage) ? Source::Mask : Source::File;
}

} // namespace rangelens
