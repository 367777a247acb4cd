#include "core/findings/rules/image_rules.h"

#include "core/array/arithmetic.h"

namespace rangelens {
namespace {

bool endsInAlpha(const Link& link) {
    return channelNames(link).ends_with(",A") && link.meaning().channelAxis();
}

std::optional<Suspicion> checkAlphaDropped(const Chain& chain, const Evidence& /*evidence*/) {
    const Link* link = findLink(chain.steps(), [](const Link& step) {
        return endsInAlpha(*step.previous()) && !channelNames(step).contains('A') && step.stage().inputs.size() == 1;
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
    return {
        .id = "alpha-dropped",
        .topic = Rule::Topic::Layout,
        .symptom = "Hidden colours appear. This is only an `info`.",
        .cause = "The alpha channel is discarded, not blended.",
        .fix = "None is offered: it depends on your background.",
        .example = {Example::File::Transparent, "ToTensor()(Image.open(path).convert('RGB'))",
                    "ToTensor()(Image.open(path))"},
        .role = Role::Image,
        .check = checkAlphaDropped,
    };
}

} // namespace rangelens
