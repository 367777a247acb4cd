#include "core/findings/mask_steps.h"

#include "core/analysis/comparison.h"
#include "core/array/error.h"

#include <algorithm>
#include <map>

namespace rangelens {
namespace {

Array flagsByLabel(const LabelTable& table, const std::function<bool(const Label&)>& chosen) {
    std::vector<double> values;
    for (const Label& label : table.labels)
        if (chosen(label))
            values.push_back(label.value);
    return mapLabels(table.map.ids.array,
                     [&values](double value) { return std::ranges::binary_search(values, value); });
}

} // namespace

bool isThreshold(const Link& link) {
    return link.does(Change::Threshold);
}

bool remapsOnPurpose(const Link& link) {
    const bool looksUp =
        link.does(Move::Select) && lengthAlong(link.previous()->value(), 'C') == 1 &&
        std::ranges::any_of(link.labels().changes, [](const LabelPair& pair) { return pair.before != pair.after; });
    const bool combinesMasks = link.stage().inputs.size() > 1 && link.effect().motion == Motion::Pointwise;
    const bool makesFlags =
        link.dtype() == DType::Bool && link.previous()->dtype() != DType::Bool && link.value().kind != Kind::Pil;
    return looksUp || combinesMasks || makesFlags || link.does({Change::Remap, Change::Threshold, Change::Unknown});
}

bool isConversion(const Link& link) {
    const bool convertsValues =
        link.does({Change::Cast, Change::ScaleToUnit, Change::ScaleFromUnit, Change::ScaleToDtype});
    return (convertsValues || link.does(Move::ConvertColours)) && !remapsOnPurpose(link);
}

bool blends(const Link& link) {
    const Effect& effect = link.effect();
    const Value& input = link.previous()->value();
    // Pillow copies the nearest of these, whichever filter it is given.
    const bool isIndexed = input.kind == Kind::Pil && (input.mode == Mode::P || input.mode == Mode::Bilevel);
    return effect.motion == Motion::Resamples && !effect.copiesNearest && !effect.isSkipped && !isIndexed;
}

Index classCount(const LabelTable& table) {
    return std::ranges::count_if(table.labels, [](const Label& label) { return !label.sources.empty(); });
}

bool canBeJudged(const Chain& chain) {
    return (chain.isComplete() || chain.failed() != nullptr) && !chain.last().labels().labels.empty();
}

bool showsDamage(const Chain& chain) {
    return canBeJudged(chain) || (chain.isStopped() && !chain.last().labels().labels.empty());
}

bool isSharedWithImage(const Step& step, const Evidence& evidence) {
    const std::vector<Stage>& stages = evidence.trace.stages;
    return step.site.whole.isWritten() && std::ranges::any_of(stages, [&](const Stage& other) {
               return other.value.meaning.role == Role::Image && other.site.whole == step.site.whole;
           });
}

const Value& maskFileOf(const Chain& chain, const Evidence& evidence) {
    const Link& source = chain.source();
    if (!source.effect().loading.hasOwnDecoder)
        return source.value();
    try {
        return (source.meaning().source == Source::Mask ? evidence.inputs.mask : evidence.inputs.file)->value();
    } catch (const Refusal&) {
        return source.value();
    }
}

std::optional<Collision> collisionAt(const Link& link) {
    std::map<double, const Label*> firstToBecome;
    for (const LabelPair& pair : link.labels().changes) {
        const Label* before = link.previous()->labels().find(pair.before);
        if (before == nullptr || before->sources.empty())
            continue;
        const Label* first = firstToBecome.try_emplace(pair.after, before).first->second;
        if (first->sources != before->sources)
            return Collision{first->value, pair.before, pair.after};
    }
    return std::nullopt;
}

Array pixelsWhere(const Link& link, const std::function<bool(const Label&)>& chosen) {
    return flagsByLabel(link.labels(), chosen).broadcastTo(link.value().shape());
}

Array pixelsThatWere(const Link& link, const std::function<bool(const Label&)>& chosen) {
    return flagsByLabel(link.previous()->labels(), chosen)
        .reshaped(link.labels().map.ids.shape())
        .broadcastTo(link.value().shape());
}

} // namespace rangelens
