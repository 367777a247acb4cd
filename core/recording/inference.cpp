#include "core/recording/inference.h"

#include "core/analysis/alignment.h"
#include "core/analysis/comparison.h"
#include "core/analysis/display/badges.h"
#include "core/analysis/labels/label_counts.h"
#include "core/analysis/labels/label_map.h"
#include "core/array/listing.h"
#include "core/ops/catalogue.h"
#include "core/recording/arrangements.h"
#include "core/recording/framing.h"
#include "core/recording/value_change.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

/// Fitted gains and offsets that agree to this share are one number, as rounding leaves them.
constexpr double fittingSlack = 1e-3;
/// What float32 leaves of an exact factor or an exact 1.
constexpr double float32Slack = 1e-4;

std::string gainInWords(double gain) {
    return std::abs(gain) < 1 ? "divided by " + formatNumber(1 / gain, 5) : "multiplied by " + formatNumber(gain, 5);
}

void addAffineInWords(std::vector<std::string>& words, const std::vector<Channel>& affines) {
    const Channel& first = affines.front();
    const auto isLikeFirst = [&](const Channel& affine) {
        return std::abs(affine.gain / first.gain - 1) < fittingSlack &&
               std::abs(affine.offset - first.offset) <= fittingSlack * std::abs(first.offset);
    };
    if (!std::ranges::all_of(affines, isLikeFirst)) {
        words.emplace_back("scaled and shifted each channel");
        return;
    }
    if (first.gain != 1)
        words.push_back(gainInWords(first.gain));
    if (first.offset != 0)
        words.push_back((first.offset < 0 ? "subtracted " : "added ") + formatNumber(std::abs(first.offset), 4));
}

/// `x / x.max()` and `(x - x.min()) / (x.max() - x.min())` end at exactly 1, by a gain that no dtype explains.
bool stretches(const ValueChange& change, const Value& after) {
    const double gain = change.affines.front().gain;
    return gain != 1 && gain != 1 / 255.0 && gain != 1 / 65535.0 && change.manner == ValueChange::Manner::Cast &&
           std::abs(gain * 127.5 - 1) > float32Slack && std::abs(gain - 2) > float32Slack &&
           std::abs(extremesOf(after.array).finite.value_or(Interval{}).high - 1) < float32Slack / 10;
}

/// Without a gain the numbers start afresh, so that the affine maps of later steps stay exact.
void scaleBy(double gain, Meaning& meaning, Effect& effect) {
    effect.startsAfresh = std::isnan(gain);
    if (effect.startsAfresh)
        meaning.restart(std::nullopt);
    else
        meaning.rescale(gain);
}

Stage finished(Value after, Effect effect, const std::vector<std::string>& words) {
    effect.isCompound = true;
    return {{.operation = &recordedOperation(), .effect = effect, .inferred = listed(words)}, std::move(after)};
}

struct Match {
    Arrangement arrangement;
    ValueChange change;
};

/// The arrangements under which the numbers have the simplest explanation.
std::vector<Match> bestMatches(const Value& before, const Value& after) {
    std::vector<Match> best;
    const auto rankOf = [](const ValueChange& change) { return std::pair(change.manner, change.affines.size()); };
    for (Arrangement& arrangement : arrangementsOf(before, after)) {
        std::optional<ValueChange> change = valueChangeBetween(arrangement.value, after);
        if (!change || (!best.empty() && rankOf(best.front().change) < rankOf(*change)))
            continue;
        if (!best.empty() && rankOf(*change) < rankOf(best.front().change))
            best.clear();
        best.push_back({std::move(arrangement), std::move(*change)});
    }
    return best;
}

void noteManner(const ValueChange& change, const Value& before, const Value& after, Effect& effect,
                std::vector<std::string>& words) {
    const bool isIdentity = std::ranges::all_of(
        change.affines, [](const Channel& affine) { return affine.gain == 1 && affine.offset == 0; });
    if (change.manner == ValueChange::Manner::LookUp) {
        words.emplace_back("replaced each value by another");
        effect.change = Change::Remap;
    } else if (change.manner == ValueChange::Manner::Clipped) {
        effect.change = isIdentity ? Change::Clip : Change::Remap;
        if (isIdentity)
            words.emplace_back("clipped");
    } else if (before.dtype() != after.dtype() && isIdentity && effect.move == Move::Other) {
        effect.change = Change::Cast;
    }
    if (before.dtype() != after.dtype())
        words.push_back(fmt::format("cast to {}", nameOf(after.dtype())));
    if (stretches(change, after))
        effect.change = Change::Stretch;
}

/// Whatever their channels.
bool keepsPlacesOf(const Value& before, const Value& after) {
    const auto planeOf = [](const Value& value) {
        return value.meaning.channelAxis() ? value.selected(*value.meaning.channelAxis(), 0) : value;
    };
    return staysInPlace(planeOf(before), planeOf(after));
}

Stage matchedStage(const std::vector<Match>& matches, const Value& before, Value after) {
    const auto& [arrangement, change] = matches.front();
    std::vector<std::string> words = arrangement.moves;
    Effect effect{.move = arrangement.move};
    if (effect.move == Move::ConvertColours)
        effect = findOperation("PIL.Image.Image.convert").operation->effect;
    after.meaning = arrangement.value.meaning;
    for (std::size_t i = 0; i < after.meaning.channels.size(); ++i) {
        const Channel& affine = change.affines[std::min(i, change.affines.size() - 1)];
        after.meaning.channels[i].rescale(affine.gain, affine.offset);
    }
    if (change.manner == ValueChange::Manner::LookUp && after.meaning.role == Role::Image)
        scaleBy(evidentGain(arrangement.value, after), after.meaning, effect);
    addAffineInWords(words, change.affines);
    noteManner(change, arrangement.value, after, effect, words);
    if (words.empty())
        words.emplace_back("kept every value");

    const bool keepsPlaces = arrangement.moves.empty() || keepsPlacesOf(before, arrangement.value);
    // A picture that looks the same in a mirror does not show whether it was mirrored.
    const auto isElsewhere = [&](const Match& other) {
        return !keepsPlacesOf(arrangement.value, other.arrangement.value);
    };
    if (std::any_of(matches.begin() + 1, matches.end(), isElsewhere))
        after.meaning.toSource.reset();
    const bool mixes = lengthAlong(before, 'C') != lengthAlong(after, 'C') || effect.move == Move::ConvertColours;
    effect.motion = !keepsPlaces ? Motion::Rearranges : mixes ? Motion::MixesChannels : Motion::Pointwise;
    return finished(std::move(after), effect, words);
}

/// Renumbering never makes more labels, and a fill makes one.
bool blendsLabels(const Value& before, const Value& after) {
    const auto labelsOf = [](const Value& mask) { return countLabels(labelMapOf(mask).ids.array).size(); };
    return labelsOf(after) > labelsOf(before) + 1;
}

Stage unmatchedStage(const Value& before, Value after) {
    const bool isMask = before.meaning.role == Role::Mask;
    if (after.kind != Kind::Pil && before.ndim() == after.ndim() && before.meaning.channelAxis() &&
        after.array.dim(*before.meaning.channelAxis()) == lengthAlong(before, 'C') && before.kind == after.kind)
        after.assumeAxes(before.meaning.axes);
    Meaning& meaning = after.meaning;
    if (meaning.channels.size() == before.meaning.channels.size())
        meaning.channels = before.meaning.channels;
    else
        meaning.rescale(before.meaning.channels.front().gain, before.meaning.channels.front().offset);
    meaning.white = before.meaning.white;

    const std::optional<Framing> exact = exactFraming(before, after);
    std::optional<Framing> framing = exact ? exact : roughFraming(before, after);
    // Labels that seem to stay in place would be followed pixel by pixel.
    const bool blends = !exact && (!isMask || blendsLabels(before, after));
    if (!exact && !blends && gridOf(before) == gridOf(after))
        framing.reset();
    meaning.toSource = framing ? framing->toSource : std::nullopt;
    std::vector<std::string> words = framing ? framing->moves : std::vector<std::string>{};
    if (words.empty())
        words.emplace_back(framing ? "changed the values" : "moved or changed the pixels");
    Effect effect{.motion = blends ? Motion::Resamples : Motion::Rearranges,
                  .change = isMask || exact ? Change::Other : Change::Unknown,
                  .isPlacedRoughly = !exact};
    const double gain = exact ? 1 : evidentGain(before, after);
    scaleBy(gain, meaning, effect);
    if (std::isfinite(gain) && gain != 1)
        words.push_back(gainInWords(gain));
    return finished(std::move(after), effect, words);
}

} // namespace

Stage inferStage(const Value& before, Value after) {
    after.meaning.source = before.meaning.source;
    after.meaning.role = before.meaning.role;
    // A mask keeps its colours after it has left Pillow.
    if (after.kind != Kind::Pil)
        after.info = before.info;
    if (before.array.size() == 0 || after.array.size() == 0)
        return finished(std::move(after), {Motion::Rearranges}, {"gave no values"});
    // The step's own motion can be told even where the way back to the source is lost.
    Value start = before;
    if (!start.meaning.beforeReshape)
        start.meaning.toSource = start.meaning.toSource.value_or(PixelMap{});
    const std::vector<Match> matches = bestMatches(start, after);
    Stage stage =
        matches.empty() ? unmatchedStage(start, std::move(after)) : matchedStage(matches, start, std::move(after));
    if (!before.meaning.toSource && !before.meaning.beforeReshape)
        stage.value.meaning.toSource.reset();
    return stage;
}

const Operation& recordedOperation() {
    static const Operation operation = {.title = "recorded", .summary = "Recorded in Python."};
    return operation;
}

} // namespace rangelens
