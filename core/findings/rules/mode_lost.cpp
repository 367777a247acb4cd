#include "core/findings/rules/image_rules.h"

#include "core/io/readers.h"

namespace rangelens {
namespace {

/// The file's indices or inks, now in something that does not say what they are.
bool holdsBareCodes(const Link& link) {
    const Value& value = link.value();
    const std::string names = channelNames(link);
    const bool isPil = value.kind == Kind::Pil;
    if (names == "P")
        return !(isPil && value.mode == Mode::P) && value.info->palette && !isGreyRamp(*value.info->palette);
    if (names == "C,M,Y,K")
        return !(isPil && value.mode == Mode::CMYK);
    return (names == "Y,Cb,Cr" || names == "H,S,V") && isPil && value.mode == Mode::RGB;
}

bool isMeaningRestored(const Chain& chain, const Link& link, bool wasMisread) {
    if (channelNames(link) != "P")
        return !wasMisread && (channelNames(chain.last()) != channelNames(link) || !holdsBareCodes(chain.last()));
    return findLink(chain.after(link), [](const Link& later) {
               return (later.does(Move::Select) && channelCount(later) >= 3) ||
                      (later.value().kind == Kind::Pil && later.value().mode == Mode::P);
           }) != nullptr;
}

std::optional<Suspicion> checkModeLost(const Chain& chain, const Evidence& /*evidence*/) {
    const Link* link = findLink(chain.links(), holdsBareCodes);
    if (link == nullptr)
        return std::nullopt;
    const std::string names = channelNames(*link);
    // Code that converts to P or CMYK itself wants those numbers.
    const bool cameWithFile = channelNames(chain.source()) == names;
    const Link* misread = findLink(chain.links().last(chain.after(*link).size() + 1), [](const Link& step) {
        return step.value().kind == Kind::Pil && holdsBareCodes(step);
    });
    if ((misread == nullptr && (!cameWithFile || !chain.isComplete())) ||
        isMeaningRestored(chain, *link, misread != nullptr))
        return std::nullopt;
    const char* what = names == "P"         ? "positions in a palette, not colours or brightness"
                       : names == "C,M,Y,K" ? "amounts of ink (CMYK), not red, green, blue and alpha"
                                            : "not red, green and blue";
    return Suspicion{.severity = misread != nullptr ? Severity::Error : Severity::Warning,
                     .link = link,
                     .message = fmt::format(
                         "These numbers are {}. {} keeps the numbers but not what they mean{}.", what, link->name(),
                         misread != nullptr ? fmt::format(", and they come back as mode {} with the wrong colours",
                                                          nameOf(misread->value().mode))
                                            : ""),
                     .propose = [=, &chain](const Rewriter& rewriter) -> std::vector<Proposal> {
                         const std::string mode = names == "H,S,V" ? "'HSV'" : "'YCbCr'";
                         return {{"Convert to RGB first", cameWithFile ? loadAsRgb(rewriter, chain) : Edits{}},
                                 {"Say which mode the numbers have",
                                  misread != nullptr ? rewriter.setArgument(misread->stage(), "mode",
                                                                            names == "C,M,Y,K" ? "'CMYK'" : mode)
                                                     : Edits{}}};
                     }};
}

} // namespace

Rule modeLostRule() {
    return {
        .id = "mode-lost",
        .topic = Rule::Topic::Layout,
        .symptom = "Speckled grey, or wrong colours.",
        .cause = "Palette indices or CMYK inks left Pillow as bare numbers.",
        .fix = "Convert to RGB first.",
        .example = {Example::File::Indexed, "ToTensor()(Image.open(path))",
                    "ToTensor()(Image.open(path).convert('RGB'))"},
        .role = Role::Image,
        .check = checkModeLost,
        .causes = {"channel-count"},
    };
}

} // namespace rangelens
