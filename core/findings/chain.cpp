#include "core/findings/chain.h"

#include "core/analysis/comparison.h"
#include "core/array/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rangelens {
namespace {

Interval along(const Channel& line, Interval range) {
    const auto [low, high] = std::minmax({line.gain * range.low + line.offset, line.gain * range.high + line.offset});
    return {low, high};
}

Interval hullOfAll(const std::vector<Interval>& ranges) {
    return std::accumulate(ranges.begin(), ranges.end(), ranges.front(), hullOf);
}

std::size_t sameChannelIn(const std::vector<Channel>& earlier, const std::vector<Channel>& channels,
                          std::size_t index) {
    if (index < earlier.size() && earlier[index].name == channels[index].name)
        return index;
    const auto found =
        std::find_if(earlier.begin(), earlier.end(), [&](auto& other) { return other.name == channels[index].name; });
    return found != earlier.end() ? found - earlier.begin() : earlier.size() == channels.size() ? index : 0;
}

/// Where the file does not say what white is, its values have to.
Interval nominalOfFile(const Value& value, Interval measured) {
    const bool holdsBytes = measured.low >= 0 && measured.high > 2 && measured.high <= 255;
    if (value.meaning.white && (value.dtype() != DType::UInt16 || !holdsBytes))
        return {0, *value.meaning.white};
    if (!isFloat(value.dtype()))
        return holdsBytes ? Interval{0, 255} : measured;
    if (measured.low >= 0 && measured.high <= 1)
        return {0, 1};
    // One channel of fractions up to 255 may as well be metres.
    const auto isWhole = [](double number) { return number == std::floor(number); };
    const bool isPicture =
        lengthAlong(value, 'C') >= 3 || (isWhole(measured.low) && isWhole(measured.high)) || measured.high > 250;
    return holdsBytes && measured.high > 16 && isPicture ? Interval{0, 255} : measured;
}

} // namespace

Link::Link(const Trace& trace, int index, const Link* previous, const Statistics* statistics)
    : index_(index), stage_(&trace.stages[index]), previous_(previous), programMeasures_(trace.measuresValues) {
    if (statistics != nullptr && statistics->infinite() == 0)
        extremes_ = {statistics->range(), statistics->nan() > 0};
    change_.resize(std::max<std::size_t>(meaning().channels.size(), 1), {"", std::nan("")});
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
    if (restarted || (stage_->inferred && stage_->inferred->startsAfresh) || channels.empty() || earlier.empty())
        return rebase(meaning().nominalRange(0).value_or(measured()));

    for (std::size_t i = 0; i < channels.size(); ++i) {
        const std::size_t same = sameChannelIn(earlier, channels, i);
        change_[i] = lineBetween(earlier[same], channels[i]);
        // Once the line from the file is lost, a step that works value by value still shows its own in the ranges.
        if (std::isnan(earlier[same].gain) && stage_->operation->motion == Motion::Pointwise && isFloat(dtype()) &&
            stage_->inputs.size() == 1) {
            change_[i].gain = lengthOf(measured()) / lengthOf(previous_->measured());
            change_[i].offset = measured().low - change_[i].gain * previous_->measured().low;
        }
        nominalByChannel_.push_back(along(change_[i], previous_->nominalByChannel_[same]));
    }
    nominal_ = hullOfAll(nominalByChannel_);
    const bool hasLine =
        std::all_of(change_.begin(), change_.end(), [](auto& line) { return std::isfinite(line.gain + line.offset); });
    const bool cuts = is({"clip"}) && measured() != previous_->measured();
    if (!hasLine || cuts || isAdaptive())
        rebase(measured());
}

bool Link::is(std::initializer_list<std::string_view> titles) const {
    const auto isListed = [&](std::string_view title) { return std::ranges::count(titles, title) > 0; };
    return stage_->inferred ? std::ranges::any_of(stage_->inferred->actsAs, isListed)
                            : isListed(stage_->operation->title);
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

Scale Link::scale() const {
    const auto [low, high] = nominal_;
    // Loose enough for a change of brightness, or for dividing by a figure from the picture.
    const auto isAbout = [&](double white) {
        return nominal_.low >= -0.15 * white && nominal_.high >= 0.5 * white && nominal_.high <= 1.6 * white;
    };
    if (isAbout(1))
        return Scale::Unit;
    if (isAbout(255))
        return Scale::Bytes;
    if (isAbout(65535))
        return Scale::Words;
    if (std::abs(low + 1) < 0.02 && std::abs(high - 1) < 0.02)
        return Scale::Signed;
    return low < 0 && high > 0 && high - low < 40 && high - low > 0.5 ? Scale::Standardised : Scale::Other;
}

bool Link::isAdaptive() const {
    bool adapts = false;
    for (const auto& argument : stage_->arguments)
        forEachLeaf(argument.second, [&](const Object& leaf) {
            adapts = adapts || (leaf.value() != nullptr && leaf.value()->meaning.source != Source::None);
        });
    // `float(x.max())` is a plain number by the time it is used.
    const bool spansRange = programMeasures_ && previous_ != nullptr && isFloat(dtype()) &&
                            std::abs(gain() * previous_->measured().high - 1) < 1e-6 &&
                            previous_->measured().high != previous_->nominal().high;
    return adapts || spansRange || is({"cv2.normalize"});
}

Interval Link::intendedRange() const {
    std::vector<Interval> ranges;
    ranges.reserve(change_.size());
    for (const Channel& line : change_)
        ranges.push_back(along(line, previous_->measured()));
    return hullOfAll(ranges);
}

std::optional<Array> Link::intended() const {
    const Motion motion = stage_->operation->motion;
    if (previous_ == nullptr || !std::isfinite(gain()) ||
        (motion != Motion::Pointwise && motion != Motion::MixesChannels))
        return std::nullopt;
    const std::optional<Array> before = alignedWith(previous_->value(), value());
    if (!before || previous_->dtype() == DType::Bool)
        return std::nullopt;
    std::vector<double> gains;
    std::vector<double> offsets;
    for (const Channel& line : change_) {
        gains.push_back(line.gain);
        offsets.push_back(line.offset);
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
    if (trace.problem && trace.problem->cause == Problem::Cause::Raises) {
        const Step& step = trace.problem->step;
        if (step.operation != nullptr && !step.inputs.empty() && step.inputs.front() == last)
            failed_ = &step;
    }
}

void Chain::addLabels(const Inputs& inputs, const Measurements& known) {
    // The known tables start afresh where an image becomes a mask, and those of a chain do not.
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
    const auto found = std::find_if(links.begin(), links.end(), matches);
    return found == links.end() ? nullptr : &*found;
}

} // namespace rangelens
