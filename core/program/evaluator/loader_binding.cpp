#include "core/program/evaluator/loader_binding.h"

#include "core/program/evaluator/step_of.h"
#include "core/program/evaluator/unknown.h"
#include "core/program/evaluator/wording.h"

#include <algorithm>

namespace rangelens {

Source LoaderBinding::fileNamedBy(const Object& argument) const {
    if (const Unknown* unknown = asUnknown(argument))
        return unknown->namedFile;
    if (argument.equals(inputs_->file->name()))
        return Source::File;
    return inputs_->mask && argument.equals(inputs_->mask->name()) ? Source::Mask : Source::None;
}

void LoaderBinding::claimByName(Source source) {
    std::size_t& claim = claims_.try_emplace(source, byName).first->second;
    wasOverruled_ = wasOverruled_ || claim != byName;
    claim = byName;
}

void LoaderBinding::noteWritten(const Object& argument) {
    if (argument.is<std::string>() || asUnknown(argument) != nullptr)
        written_.insert(identityOf(argument));
}

Source LoaderBinding::bind(const Object& argument, std::string_view code, Span place) {
    const std::size_t identity = identityOf(argument) | 1;
    const std::string name = code.empty() ? "this file" : fmt::format("`{}`", withSingleSpaces(code));
    if (written_.contains(identityOf(argument)))
        throw NoFile("the code has written {} itself, and RangeLens writes no files. Open the saved file instead",
                     name);
    if (const Source named = fileNamedBy(argument); named != Source::None) {
        claimByName(named);
        return named;
    }
    for (const auto& [source, claim] : claims_)
        if (claim == identity)
            return source;
    const Source wanted = sourceFor(code);
    const Source source = inputs_->mask ? wanted : Source::File;
    if (claims_.try_emplace(source, identity).second)
        return source;
    refused_.push_back({place, source, identity});
    if (!inputs_->mask && (wanted == Source::Mask) != (inputs_->role == Role::Mask))
        throw NoFile(
            "the code opens an image and a mask, and there is only one file. Open the image, and give its mask "
            "with --mask");
    throw NoFile("{} is a further file, and RangeLens opens only the chosen ones. Give its content with --set, or "
                 "choose it as the mask and write `mask_path`",
                 name);
}

std::optional<LoaderBinding::Claims> LoaderBinding::betterClaims(const std::optional<Problem>& problem) const {
    if (wasOverruled_)
        return claims_;
    // The first to ask took the file, but the result may need only a later one.
    const auto needed = std::ranges::find(refused_, problem ? problem->span : Span{}, &Refused::place);
    if (!problem || needed == refused_.end() ||
        (claims_.contains(needed->source) && claims_.at(needed->source) == byName))
        return std::nullopt;
    Claims better = claims_;
    better[needed->source] = needed->identity;
    return better;
}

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
