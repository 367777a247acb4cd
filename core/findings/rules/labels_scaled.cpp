#include "core/analysis/gain.h"
#include "core/findings/rules/mask_rules.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

/// Whether every class has the label that it had in `base`, but for one whole number added to all.
bool hasLabelsOf(const LabelTable& table, const LabelTable& base) {
    // What float32 leaves of an id after dividing and multiplying by 255.
    constexpr double roundingSlack = 1e-3;
    std::optional<double> shift;
    for (std::size_t i = 0; i < table.fates.size(); ++i) {
        if (table.fates[i].values.empty() || base.fates[i].values.empty())
            continue;
        const double difference = table.fates[i].values.front() - base.fates[i].values.front();
        if (!shift)
            shift = classCount(table) > 1 ? std::round(difference) : 0;
        if (std::abs(difference - *shift) > roundingSlack)
            return false;
    }
    return true;
}

/// After dividing by 255, a threshold of 0.5 turns all small ids into background.
bool thresholdSwallowsIds(const Link& link) {
    const std::optional<Collision> collision = isThreshold(link) ? collisionAt(link) : std::nullopt;
    if (!collision)
        return false;
    // Greys that are spread out for viewing, such as 85 and 170, start above this.
    constexpr double mostIds = 64;
    constexpr double middle = 0.5;
    return link.previous()->labels().find(collision->second)->sources.front() < mostIds &&
           link.effect().operand == middle && collision->second < middle;
}

/// Whether the labels are ids again at `link`, after `scaling`.
bool repairsScaling(const Link& link, const Link& scaling) {
    const LabelTable& table = link.labels();
    const LabelTable& base = scaling.previous()->labels();
    if (table.map.coding == LabelCoding::Colours)
        return (!isFloat(link.dtype()) || isAbout(firstGainOf(link.meaning()), 1)) && hasLabelsOf(table, base);
    if (hasLabelsOf(table, base))
        return true;
    const auto all = [&](auto holds) {
        return std::ranges::all_of(table.labels,
                                   [&](const Label& label) { return label.sources.empty() || holds(label.value); });
    };
    if (!all([](double value) { return value == std::floor(value); }))
        return false;
    if (remapsOnPurpose(link))
        return true;
    // Two values may go between 0/1 and 0/255, and spread-out greys such as 0, 85, 170 may be divided into ids.
    const double gain = firstGainOf(link.meaning()) / firstGainOf(scaling.previous()->meaning());
    const bool isDividedDown = gain < 1 && all([](double value) { return value >= 0; });
    const bool isFlags = scaling.previous()->dtype() == DType::Bool;
    return isFlags || all([](double value) { return value == 0 || value == 1 || value == 255; }) ||
           (isDividedDown && !scaling.does(Change::AdjustColours));
}

struct Scaling {
    const Link* link = nullptr;
    /// The step that made scaled labels collide, after which nothing can repair them.
    const Link* loss = nullptr;
};

Scaling lastingScaling(const Chain& chain) {
    Scaling scaling;
    for (const Link& link : chain.steps()) {
        if (scaling.link == nullptr && scalesValues(link))
            scaling.link = &link;
        if (scaling.link == nullptr)
            continue;
        if (thresholdSwallowsIds(link) || (!remapsOnPurpose(link) && !link.does(Move::Select) && collisionAt(link)))
            return {scaling.link, &link};
        if (repairsScaling(link, *scaling.link))
            scaling.link = nullptr;
    }
    return scaling;
}

std::string scaledMessage(const Scaling& scaling) {
    const Link& link = *scaling.link;
    const LabelTable& before = link.previous()->labels();
    const LabelPair* example = nullptr;
    for (const LabelPair& pair : link.labels().changes)
        if (const Label* label = before.find(pair.before); label != nullptr && !label->isInvented &&
                                                           pair.before != pair.after &&
                                                           (example == nullptr || pair.pixels > example->pixels))
            example = &pair;
    std::string text = fmt::format("{} treats the mask's labels as brightness", link.name());
    text += example == nullptr ? fmt::format(", and leaves values of {}", rangeText(link))
                               : fmt::format(": class {} became {}", before.map.textOf(example->before),
                                             link.labels().map.textOf(example->after));
    if (scaling.loss == nullptr)
        return text + ". A loss needs each class as a whole number.";
    const Collision collision = *collisionAt(*scaling.loss);
    const LabelTable& table = scaling.loss->labels();
    Index lost = 0;
    for (const LabelPair& pair : table.changes)
        lost += pair.after == collision.label && pair.before != collision.first ? pair.pixels : 0;
    return fmt::format("{}{} {} of the pixels {}.", text,
                       scaling.loss == &link ? ". That made" : "; " + scaling.loss->name() + " then made",
                       formatShare(lost, table.pixels()),
                       collision.label == 0 ? "background" : "class " + table.map.textOf(collision.label));
}

Edits withoutScaling(const Rewriter& rewriter, const Link& link) {
    const Stage& stage = link.stage();
    const Value& input = link.previous()->value();
    if (link.does(Change::ScaleToUnit) && input.kind == Kind::Pil)
        return rewriter.rename(stage, stage.form == Form::Transform ? "PILToTensor" : "pil_to_tensor");
    const std::string_view toTensor = input.ndim() == 2 ? "torch.from_numpy($.copy())[None]" : "v2.ToImage()($)";
    if (link.does(Change::ScaleToUnit) && stage.form != Form::Transform)
        return rewriter.replace(stage, toTensor);
    if (link.does(Change::ScaleToUnit))
        return stage.application.begin == stage.site.whole.begin ? rewriter.replaceApplication(stage, toTensor)
                                                                 : rewriter.replace(stage, "v2.ToImage()");
    if (link.does(Change::ScaleFromUnit))
        return rewriter.wrapInput(stage, castPattern(input, DType::UInt8));
    return rewriter.calls(stage, {"ToDtype"}) ? rewriter.removeArgument(stage, "scale") : rewriter.remove(stage);
}

std::vector<Proposal> unscalingProposals(const Rewriter& rewriter, const Chain& chain, const Scaling& scaling) {
    const Link& link = *scaling.link;
    const std::string summary = link.does(Change::ScaleToUnit)     ? "Make a tensor without dividing the labels by 255"
                                : link.does(Change::ScaleFromUnit) ? "Give it the labels as uint8"
                                                                   : "Leave the labels unscaled";
    Edits edits = withoutScaling(rewriter, link);
    Edits withLater = edits;
    for (const Link& later : chain.after(link))
        if (scalesValues(later) && !(isBlackAndWhite(chain) && later.does(Change::ScaleToUnit)))
            withLater = std::move(withLater) + withoutScaling(rewriter, later);
    return {{summary, withLater}, {summary, withLater.size() == edits.size() ? Edits{} : edits}};
}

std::optional<Suspicion> hiddenScaling(const Chain& chain) {
    const Link* link = findLink(chain.steps(), scalesValues);
    const std::vector<LabelFate>& fates = chain.source().labels().fates;
    if (link == nullptr || fates.size() != 1 || fates.front().source != 0 || chain.last().meaning().channels.empty() ||
        isAbout(firstGainOf(chain.last().meaning()), 1) || findLink(chain.after(*link), remapsOnPurpose))
        return std::nullopt;
    return Suspicion{.severity = Severity::Info,
                     .link = link,
                     .message = fmt::format("{} scales the mask's values. This mask is empty, so nothing changed, but "
                                            "class 1 of another would become {}. That is right only for masks of 0 "
                                            "and 255.",
                                            link->name(), formatNumber(link->gain()))};
}

std::optional<Suspicion> checkLabelsScaled(const Chain& chain, const Evidence& evidence) {
    if (!showsDamage(chain) || chain.last().extremes().hasNan)
        return std::nullopt;
    const Scaling scaling = lastingScaling(chain);
    if (scaling.link == nullptr)
        return hiddenScaling(chain);
    const Link& link = *scaling.link;
    return Suspicion{.severity = link.labels().map.coding == LabelCoding::Colours ? Severity::Warning : Severity::Error,
                     .link = &link,
                     .message = scaledMessage(scaling),
                     .propose =
                         [&, scaling](const Rewriter& rewriter) {
                             return sparingTheImage(rewriter, chain, link, evidence,
                                                    unscalingProposals(rewriter, chain, scaling));
                         },
                     .affected = pixelsWhere(link, [](const Label& label) {
                         return !std::ranges::equal(label.sources, std::array{label.value});
                     })};
}

} // namespace

Rule labelsScaledRule() {
    return {
        .id = "labels-scaled",
        .topic = Rule::Topic::Masks,
        .symptom = "The ids are fractions, or every pixel is background after `.long()`.",
        .cause = "`ToTensor`, `ToDtype(scale=True)`, `/ 255`, `Normalize` or `ColorJitter` treated them as brightness.",
        .fix = "Use `PILToTensor` or `tv_tensors.Mask`, and give the mask its own transform. Dividing 0 and 255 by 255 "
               "is right.",
        .example = {Example::File::Mask, "ToTensor()(Image.open(path))", "PILToTensor()(Image.open(path))"},
        .role = Role::Mask,
        .check = checkLabelsScaled,
        .causes = {"labels-merged", "labels-out-of-range", "values-wrapped", "values-clipped"},
    };
}

} // namespace rangelens
