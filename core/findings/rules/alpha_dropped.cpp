#include "core/findings/rules/image_rules.h"

#include "core/array/arithmetic.h"

namespace rangelens {
namespace {

bool endsInAlpha(const Link& link) {
    return channelNames(link).ends_with(",A") && link.meaning().channelAxis();
}

std::optional<Suspicion> checkAlphaDropped(const Chain& chain, const Evidence& /*evidence*/) {
    const Link* link = findLink(chain.steps(), [](const Link& step) {
        return endsInAlpha(*step.previous()) && channelNames(step).find('A') == std::string::npos &&
               step.stage().inputs.size() == 1;
    });
    if (link == nullptr || !endsInAlpha(chain.source()) ||
        findLink(chain.after(*link), [](auto& later) { return later.stage().inputs.size() > 1; }))
        return std::nullopt;
    const Link& source = chain.source();
    const Array alpha = source.value().array.selected(*source.meaning().channelAxis(), channelCount(source) - 1);
    const Array transparent = combine(Binary::Less, alpha, source.nominal().high);
    if (countTrue(transparent) == 0)
        return std::nullopt;
    return Suspicion{
        Severity::Info, link,
        fmt::format(
            "{} drops the alpha channel. {} of the pixels were transparent, and now show whatever colour was stored "
            "under them.",
            link->name(), shareText(transparent))};
}

} // namespace

Rule alphaDroppedRule() {
    return {"alpha-dropped", Role::Image, checkAlphaDropped};
}

} // namespace rangelens
