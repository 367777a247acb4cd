#include "core/findings/chain.h"

#include "core/analysis/comparison.h"
#include "core/array/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace rangelens {
namespace {

Interval along(const Channel& affine, Interval range) {
    const auto [low, high] =
        std::minmax({affine.gain * range.low + affine.offset, affine.gain * range.high + affine.offset});
    return {low, high};
}

Interval hullOfAll(const std::vector<Interval>& ranges) {
    return std::accumulate(ranges.begin(), ranges.end(), ranges.front(), hullOf);
}

std::size_t sameChannelIn(const std::vector<Channel>& earlier, const std::vector<Channel>& channels,
                          std::size_t index) {
    if (index < earlier.size() && earlier[index].name == channels[index].name)
        return index;
    const auto found = std::ranges::find_if(earlier, [&](auto& other) { return other.name == channels[index].name; });
    return found != earlier.end() ? found - earlier.begin() : earlier.size() == channels.size() ? index : 0;
}

/// Where the file does not say what white is, its values have to.
Interval nominalOfFile(const Value& value, Interval measured) {
    // Up to 2 may be 0..1 with some overshoot.
    constexpr double mostOvershoot = 2;
    const bool holdsBytes = measured.low >= 0 && measured.high > mostOvershoot && measured.high <= 255;
    if (value.meaning.white && (value.dtype() != DType::UInt16 || !holdsBytes))
        return {0, *value.meaning.white};
    if (!isFloat(value.dtype()))
        return holdsBytes ? Interval{0, 255} : measured;
    if (measured.low >= 0 && measured.high <= 1)
        return {0, 1};
    // One channel of fractions may as well be metres, unless it ends just below 255. No 8-bit photo ends below 16.
    constexpr double nearlyWhite = 250;
    constexpr double dimmestPhoto = 16;
    const auto isWhole = [](double number) { return number == std::floor(number); };
    const bool isPicture = lengthAlong(value, 'C') >= 3 || (isWhole(measured.low) && isWhole(measured.high)) ||
                           measured.high > nearlyWhite;
    return holdsBytes && measured.high > dimmestPhoto && isPicture ? Interval{0, 255} : measured;
}

} // namespace

Link::Link(const Trace& trace, int index, const Link* previous, const Statistics* statistics)
    : index_(index),
      stage_(&trace.stages[index]),
      previous_(previous),
      effect_(stage_->effect),
      programMeasures_(trace.measuresValues) {
    if (statistics != nullptr && statistics->infinite() == 0)
        extremes_ = {statistics->range(), statistics->nan() > 0};
    change_.resize(std::max<std::size_t>(meaning().channels.size(), 1), {"", std::nan("")});
    if (previous != nullptr && clipsInDisguise(trace))
        effect_.change = Change::Clip;
    if (previous == nullptr)
        rebase(value().dtype() == DType::UInt8 ? Interval{0, 255} : nominalOfFile(value(), measured()));
    else
        followPrevious();
}

void Link::rebase(Interval range) {
    nominalByChannel_.assign(change_.size(), range);
    nominal_ = range;
}

void Link::followPrevious() {
    const std::vector<Channel>& channels = meaning().channels;
    const std::vector<Channel>& earlier = previous_->meaning().channels;
    const bool restarted =
        meaning().white != previous_->meaning().white || (dtype() == DType::Bool && previous_->dtype() != DType::Bool);
    if (restarted || effect_.startsAfresh || channels.empty() || earlier.empty())
        return rebase(meaning().nominalRange(0).value_or(measured()));

    for (std::size_t i = 0; i < channels.size(); ++i) {
        const std::size_t same = sameChannelIn(earlier, channels, i);
        change_[i] = affineBetween(earlier[same], channels[i]);
        // Once the affine map from the file is lost, a pointwise step still shows its own in the ranges.
        if (std::isnan(earlier[same].gain) && effect_.motion == Motion::Pointwise && isFloat(dtype()) &&
            stage_->inputs.size() == 1) {
            change_[i].gain = lengthOf(measured()) / lengthOf(previous_->measured());
            change_[i].offset = measured().low - change_[i].gain * previous_->measured().low;
        }
        nominalByChannel_.push_back(along(change_[i], previous_->nominalByChannel_[same]));
    }
    nominal_ = hullOfAll(nominalByChannel_);
    const bool isAffine =
        std::ranges::all_of(change_, [](auto& affine) { return std::isfinite(affine.gain + affine.offset); });
    const bool cuts = does(Change::Clip) && measured() != previous_->measured();
    if (!isAffine || cuts || isAdaptive())
        rebase(measured());
}

/// `x[x > 1] = 1` clips, whatever it is called. `x[x > 0] = 1` gives integers the same values, but means to binarise.
bool Link::clipsInDisguise(const Trace& trace) const {
    if (!does(Change::Remap) || meaning().role != Role::Image || value().shape() != previous_->value().shape())
        return false;
    const Interval before = previous_->measured();
    const Interval kept = measured();
    const auto testsAnotherLimit = [&](int input) {
        const std::optional<double> limit = trace.stages[input].effect.operand;
        return trace.stages[input].effect.change == Change::Threshold && limit &&
               !(limit == kept.low && before.low < kept.low) && !(limit == kept.high && before.high > kept.high);
    };
    const bool onlyFills = kept.low == kept.high && stage_->inputs.size() == 1;
    if (kept == before || onlyFills || std::ranges::any_of(stage_->inputs | std::views::drop(1), testsAnotherLimit))
        return false;
    const Array clipped =
        combine(Binary::Minimum, combine(Binary::Maximum, previous_->value().array, kept.low), kept.high);
    return extremesOf(absoluteDifference(clipped, value().array)).finite == Interval{0, 0};
}

std::string Link::name() const {
    const bool isMethod = stage_->form == Form::Method;
    return (isMethod ? "`." : "`") + stage_->title + (isMethod ? "()`" : "`");
}

const Extremes& Link::extremes() const {
    if (!extremes_)
        extremes_ = extremesOf(value().array);
    return *extremes_;
}

bool Link::isAdaptive() const {
    bool adapts = false;
    for (const auto& argument : stage_->arguments)
        forEachLeaf(argument.second, [&](const Object& leaf) {
            adapts = adapts || (leaf.value() != nullptr && leaf.value()->meaning.source != Source::None);
        });
    // `float(x.max())` is a plain number by the time it is used.
    constexpr double float32Rounding = 1e-6;
    const bool spansRange = programMeasures_ && previous_ != nullptr && isFloat(dtype()) &&
                            std::abs(gain() * previous_->measured().high - 1) < float32Rounding &&
                            previous_->measured().high != previous_->nominal().high;
    return adapts || spansRange || does(Change::Stretch);
}

Interval Link::intendedRange() const {
    std::vector<Interval> ranges;
    ranges.reserve(change_.size());
    for (const Channel& affine : change_)
        ranges.push_back(along(affine, previous_->measured()));
    return hullOfAll(ranges);
}

std::optional<Array> Link::intended() const {
    const Motion motion = effect_.motion;
    if (previous_ == nullptr || !std::isfinite(gain()) ||
        (motion != Motion::Pointwise && motion != Motion::MixesChannels))
        return std::nullopt;
    const std::optional<Array> before = alignedWith(previous_->value(), value());
    if (!before || previous_->dtype() == DType::Bool)
        return std::nullopt;
    std::vector<double> gains;
    std::vector<double> offsets;
    for (const Channel& affine : change_) {
        gains.push_back(affine.gain);
        offsets.push_back(affine.offset);
    }
    Shape shape(value().ndim(), 1);
    if (const std::optional<int> axis = meaning().channelAxis())
        shape[*axis] = std::ssize(gains);
    const Array scaled = combine(Binary::Multiply, *before, Array::of(gains, shape), DType::Float64);
    return combine(Binary::Add, scaled, Array::of(offsets, shape), DType::Float64);
}

Chain::Chain(const Trace& trace, int last, const Inputs& inputs, const Measurements& known) {
    const std::vector<int> lineage = trace.lineage(last);
    links_.reserve(lineage.size());
    for (const int stage : lineage)
        links_.emplace_back(trace, stage, links_.empty() ? nullptr : &links_.back(),
                            known.statistics.empty() ? nullptr : &known.statistics[stage]);
    if (role() == Role::Mask)
        addLabels(inputs, known);
    isComplete_ = !trace.problem;
    isStopped_ = trace.isStopped();
    if (trace.problem && trace.problem->cause == Problem::Cause::Raises) {
        const Step& step = trace.problem->step;
        if (step.operation != nullptr && !step.inputs.empty() && step.inputs.front() == last)
            failed_ = &step;
    }
}

void Chain::addLabels(const Inputs& inputs, const Measurements& known) {
    // Where an image becomes a mask, the known label tables lose its history, so a chain has to make its own.
    bool isKnown = !known.labels.empty();
    for (Link& link : links_) {
        isKnown = isKnown && known.labels[link.index()];
        if (isKnown)
            link.labels_ = known.labels[link.index()];
        else
            link.labels_ = std::make_shared<const LabelTable>(
                link.previous() == nullptr ? labelTableOf(link.value(), hasLossyMask(inputs))
                                           : labelTableAfter(link.previous()->labels_, link.stage()));
    }
}

LastLink::LastLink(const Chain& chain, std::function<bool(const Link&)> matches)
    : steps_(chain.steps()), matches_(std::move(matches)) {}

bool LastLink::comesAfter(const Link& link) const {
    if (!found_)
        found_ = std::find_if(steps_.rbegin(), steps_.rend(), matches_).base();
    return *found_ != steps_.begin() && (*found_ - 1)->index() > link.index();
}

const Link* findLink(std::span<const Link> links, const std::function<bool(const Link&)>& matches) {
    const auto found = std::ranges::find_if(links, matches);
    return found == links.end() ? nullptr : &*found;
}

} // namespace rangelens
