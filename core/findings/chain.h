#pragma once

#include "core/findings/measurements.h"
#include "core/program/trace.h"

#include <functional>
#include <span>

namespace rangelens {

/// A stage in a chain, with what the rules want to know about its numbers.
class Link {
public:
    Link(const Trace& trace, int index, const Link* previous, const Statistics* statistics);

    int index() const { return index_; }
    const Stage& stage() const { return *stage_; }
    const Value& value() const { return stage_->value; }
    const Meaning& meaning() const { return stage_->value.meaning; }
    DType dtype() const { return stage_->value.dtype(); }
    /// Null for the opened file.
    const Link* previous() const { return previous_; }
    const Effect& effect() const { return effect_; }
    bool does(std::initializer_list<Change> changes) const { return effect_.is(changes); }
    bool does(Change change) const { return effect_.change == change; }
    bool does(Move move) const { return effect_.move == move; }
    /// The step for a message: "`ToTensor`", "`/ 255`".
    std::string name() const;

    const Extremes& extremes() const;
    /// Of the finite values; 0..0 if there are none.
    Interval measured() const { return extremes().finite.value_or(Interval{}); }
    /// Where black and white lie, over all channels. After a step that adapts to the picture, where its values lie.
    Interval nominal() const { return nominal_; }
    /// The scale that `nominal` is close to, even for a mask.
    Scale scale() const { return scaleOf(nominal_, Fit::Loose); }
    /// Whether the step uses a figure measured in the picture, such as its maximum.
    bool isAdaptive() const;
    /// Per channel, the affine map from the previous stage's numbers to this one's. The gain is NaN if there is none.
    const std::vector<Channel>& change() const { return change_; }
    /// The first channel's.
    double gain() const { return change_.front().gain; }
    /// The previous stage's numbers under that map, as float64 in this stage's shape: what the step would give if
    /// nothing overflowed or was rounded. Empty if there is no such map, or the pixels have moved.
    std::optional<Array> intended() const;
    /// Its range, which costs no pass over the pixels.
    Interval intendedRange() const;
    /// Only in the chain of a mask.
    const LabelTable& labels() const { return *labels_; }

private:
    friend class Chain;

    bool clipsInDisguise(const Trace& trace) const;
    void followPrevious();
    void rebase(Interval range);

    int index_;
    const Stage* stage_;
    const Link* previous_;
    Effect effect_;
    bool programMeasures_;
    mutable std::optional<Extremes> extremes_;
    std::vector<Channel> change_;
    /// Per channel, since `Normalize` and its inverse treat each differently.
    std::vector<Interval> nominalByChannel_;
    Interval nominal_;
    std::shared_ptr<const LabelTable> labels_;
};

/// The stages from an opened file to one of the program's images, or to the input of the step that raised.
class Chain {
public:
    Chain(const Trace& trace, int last, const Inputs& inputs, const Measurements& known);
    Chain(Chain&&) = default;
    Chain& operator=(Chain&&) = default;
    Chain(const Chain&) = delete;
    Chain& operator=(const Chain&) = delete;
    ~Chain() = default;

    const Link& source() const { return links_.front(); }
    const Link& last() const { return links_.back(); }
    std::span<const Link> links() const { return links_; }
    /// All but the opened file.
    std::span<const Link> steps() const { return links().subspan(1); }
    std::span<const Link> after(const Link& link) const { return links().subspan(&link - links_.data() + 1); }
    std::span<const Link> upTo(const Link& link) const { return links().first(&link - links_.data() + 1); }
    Role role() const { return last().meaning().role; }
    /// The step that raised on the last link, if one did.
    const Step* failed() const { return failed_; }
    /// Whether the last link is what the program gives, so that no later step could repair it.
    bool isComplete() const { return isComplete_; }
    /// Whether RangeLens could not follow the program beyond the last link.
    bool isStopped() const { return isStopped_; }

private:
    void addLabels(const Inputs& inputs, const Measurements& known);

    std::vector<Link> links_;
    const Step* failed_ = nullptr;
    bool isComplete_ = false;
    bool isStopped_ = false;
};

/// The last step that matches. It is searched for once, so that a rule can ask about every link in linear time.
class LastLink {
public:
    LastLink(const Chain& chain, std::function<bool(const Link&)> matches);

    bool comesAfter(const Link& link) const;

private:
    std::span<const Link> steps_;
    std::function<bool(const Link&)> matches_;
    /// Just past it.
    mutable std::optional<std::span<const Link>::iterator> found_;
};

/// Null if no link matches.
const Link* findLink(std::span<const Link> links, const std::function<bool(const Link&)>& matches);

} // namespace rangelens
