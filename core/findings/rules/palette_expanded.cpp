#include "core/findings/rules/mask_rules.h"

#include "core/analysis/comparison.h"

#include <algorithm>

namespace rangelens {
namespace {

const Link* expansionIn(const Chain& chain, const Value& file) {
    const Link& source = chain.source();
    if (!holdsIndices(file))
        return nullptr;
    if (source.effect().loading.expandsPalette || (!holdsIndices(source.value()) && channelCount(source) > 1))
        return &source;
    return findLink(chain.steps(), [](const Link& step) {
        return holdsIndices(step.previous()->value()) &&
               (step.value().kind == Kind::Pil || step.does(Move::ConvertColours)) && !holdsIndices(step.value()) &&
               isConversion(step);
    });
}

/// Whether the result has the file's indices after all, or the code turns the colours into ids of its own.
bool endsAsIds(const Chain& chain, const Link& link, const LabelTable& indices) {
    const auto keepsIndices = [&](const Link& step) {
        const std::vector<Label>& labels = step.labels().labels;
        return step.labels().map.coding == LabelCoding::Ids &&
               std::equal(labels.begin(), labels.end(), indices.labels.begin(), indices.labels.end(),
                          [](auto& left, auto& right) { return left.value == right.value; });
    };
    const bool isBinary = classCount(indices) <= 2 && classCount(link.labels()) == classCount(indices) &&
                          chain.last().measured() == Interval{0, 1};
    if (keepsIndices(link) || keepsIndices(chain.last()) || isBinary)
        return true;
    const Link* remapping = findLink(chain.after(link), remapsOnPurpose);
    if (remapping == nullptr || chain.last().labels().map.coding == LabelCoding::Colours)
        return false;
    // Code that compares one colour channel, or assigns to one grey, still expects ids and does not get them.
    const bool comparesColours = remapping->previous()->labels().map.coding == LabelCoding::Colours ||
                                 findLink(chain.after(link), [](auto& step) {
                                     return step.stage().inputs.size() > 1 && step.dtype() == DType::Bool;
                                 });
    const bool keptClasses = classCount(remapping->previous()->labels()) >= classCount(link.labels());
    return comparesColours || (keptClasses && (classCount(chain.last().labels()) > 1 || classCount(indices) == 1) &&
                               !remapping->effect().keepsOtherValues);
}

std::vector<Proposal> indexProposals(const Rewriter& rewriter, const Chain& chain, const Link& link) {
    const Stage& stage = link.stage();
    const std::string summary = "Read the palette's indices instead of its colours";
    if (link.previous() != nullptr)
        return {{summary, rewriter.remove(stage)},
                {summary, rewriter.wrapInput(stage, "Image.fromarray(np.array($))")}};
    if (stage.site.arguments.empty())
        return {};
    const std::string indices = fmt::format("np.array(Image.open({}))", rewriter.textAt(stage.site.arguments[0].value));
    const auto writing = [](Span span, const std::string& text) { return Edits{replacing(span, text)}; };
    if (!rewriter.calls(stage, {"cv2.imread"}))
        return {{summary, rewriter.removeArgument(stage, "mode")},
                {summary, writing(stage.site.whole, "torch.from_numpy(" + indices + ")[None]")}};

    // The steps that reduced the colours to one channel go too.
    Span whole = stage.site.whole;
    Edits removals;
    for (const Link& step : chain.after(link)) {
        if (channelCount(*step.previous()) == 1 || (channelCount(step) > 1 && !step.does(Move::ConvertColours)))
            break;
        const Span span = step.stage().site.whole;
        if (span.begin <= whole.begin && whole.end <= span.end)
            whole = span;
        else if (const Edits removal = rewriter.remove(step.stage()); !removal.empty())
            removals.push_back(removal.front());
    }
    removals.push_back(writing(whole, indices).front());
    return {{summary, removals}, {summary, writing(stage.site.whole, "np.dstack([" + indices + "] * 3)")}};
}

std::optional<Suspicion> checkPaletteExpanded(const Chain& chain, const Evidence& evidence) {
    const Value& file = maskFileOf(chain, evidence);
    const Link* link = expansionIn(chain, file);
    if (link == nullptr || !canBeJudged(chain))
        return std::nullopt;
    const LabelTable indices = link->previous() != nullptr ? link->previous()->labels() : labelTableOf(file);
    const std::string opening =
        fmt::format("The mask's class ids are indices into a palette, and {} gives the palette's {} instead",
                    link->name(), channelCount(*link) > 1 ? "colours" : "shades of grey");
    if (indices.labels.size() == 1 && chain.last().measured() == Interval{0, 0})
        return Suspicion{.severity = Severity::Info,
                         .link = link,
                         .message = opening + ". This mask is empty, but the classes of another would change."};
    if (endsAsIds(chain, *link, indices))
        return std::nullopt;
    std::string example;
    const Array& after = link->labels().map.ids.array;
    Index most = 0;
    if (after.size() == indices.pixels())
        for (const LabelPair& pair : countPairs(indices.map.ids.array.reshaped(after.shape()), after))
            if (pair.before != pair.after && pair.pixels > std::exchange(most, std::max(most, pair.pixels)))
                example = fmt::format(": class {} became {}", formatNumber(pair.before),
                                      link->labels().map.textOf(pair.after));
    return Suspicion{
        .link = link, .message = opening + example + '.', .propose = [&chain, link](const Rewriter& rewriter) {
            return indexProposals(rewriter, chain, *link);
        }};
}

} // namespace

Rule paletteExpandedRule() {
    return {
        .id = "palette-expanded",
        .topic = Rule::Topic::Masks,
        .symptom = "Ids such as 38 and 75, or three channels, where 1 and 2 were expected.",
        .cause = "The ids are indices into a palette, and `convert`, `cv2.imread` or `decode_image(mode=...)` gave its "
                 "colours.",
        .fix = "Read the indices.",
        .example = {Example::File::PaletteMask, "np.array(Image.open(path).convert('L'))",
                    "np.array(Image.open(path))"},
        .role = Role::Mask,
        .check = checkPaletteExpanded,
        .causes = {"labels-merged", "labels-out-of-range", "labels-invented", "labels-scaled"},
    };
}

} // namespace rangelens
