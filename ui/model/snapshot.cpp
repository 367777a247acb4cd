#include "ui/model/snapshot.h"

#include "core/analysis/axes.h"
#include "core/array/error.h"
#include "core/array/label_planes.h"
#include "core/findings/review.h"
#include "core/io/recording.h"
#include "core/recording/playback.h"

#include <algorithm>
#include <limits>

namespace rangelens::ui {
namespace {

QImage thumbnailOf(const Display& display) {
    constexpr int side = 128;
    const Index step = std::max<Index>(1, std::max(display.width(), display.height()) / (Index{2} * side));
    const QImage image = renderImage(display, {0, (display.height() + step - 1) / step, step},
                                     {0, (display.width() + step - 1) / step, step});
    if (image.isNull())
        return {};
    const bool shrinks = std::max(image.width(), image.height()) > side;
    return image.scaled(side, side, Qt::KeepAspectRatio, shrinks ? Qt::SmoothTransformation : Qt::FastTransformation);
}

bool isSameMemory(const Strided& left, const Strided& right) {
    return left.buffer == right.buffer && left.dtype == right.dtype && left.layout == right.layout;
}

bool hasSameChannels(const Value& left, const Value& right) {
    const auto isNamesake = [](const auto& one, const auto& other) { return one.name == other.name; };
    return isSameMemory(left.array.stored(), right.array.stored()) &&
           isSameMemory(left.array.table(), right.array.table()) &&
           left.meaning.channelAxis() == right.meaning.channelAxis() &&
           std::ranges::equal(left.meaning.channels, right.meaning.channels, isNamesake);
}

FileFacts factsOf(const InputFile& file, const std::string& entry, const std::string& axes, Role role) {
    const bool isRecorded = isRecording(file);
    Value value = isRecorded ? readRecording(file).stages.front().value : file.value(entry);
    if (!axes.empty())
        checkAxisOrder(value, axes);
    if (role == Role::Mask)
        recogniseStackOfMasks(value);
    return {isRecorded ? std::vector<std::string>{} : file.entries(), file.defaultEntry(), value.kind, value.shape(),
            value.meaning.axes};
}

const Statistics* findStatistics(const Value& value, const MeasuredValues& known) {
    const auto same =
        std::ranges::find_if(known, [&](const auto& other) { return hasSameChannels(value, other->value); });
    return same != known.end() ? &(*same)->statistics : nullptr;
}

/// Puts the file that `opened` shows after the review's own stages.
void appendOpened(Review& review, Review opened, Source source) {
    if (opened.trace.stages.empty())
        return;
    opened.trace.stages.front().value.meaning.source = source;
    review.trace.stages.push_back(std::move(opened.trace.stages.front()));
    review.statistics.push_back(std::move(opened.statistics.front()));
    review.labels.push_back(opened.labels.front());
}

} // namespace

MeasuredValue::MeasuredValue(Value measured, Statistics figures, Mapping mapping)
    : value(std::move(measured)),
      statistics(std::move(figures)),
      badges(badgesOf(value, statistics)),
      display(value, statistics, mapping) {}

MeasuredValue::MeasuredValue(Value measured, Statistics figures, const std::shared_ptr<const LabelTable>& labels)
    : MeasuredValue(std::move(measured), std::move(figures), Mapping::Nominal) {
    if (labels)
        display = labelDisplay(value, labels);
}

Statistics statisticsOf(const Value& value, const MeasuredValues& known) {
    const Statistics* same = findStatistics(value, known);
    return same != nullptr ? *same : statisticsOf(value);
}

MeasuredValues Snapshot::measuredValues() const {
    MeasuredValues all(stages.size());
    std::ranges::transform(stages, all.begin(), &InspectedStage::measured);
    return all;
}

int Snapshot::codeStageCount() const {
    return static_cast<int>(stages.size()) - (!stages.empty() && stages.back().isUnused ? 1 : 0);
}

std::optional<Severity> Snapshot::severityAt(int stage) const {
    std::optional<Severity> gravest;
    for (const Finding& finding : findings)
        if (finding.showsInStages && finding.stage == stage)
            gravest = std::max(gravest, std::optional(finding.severity));
    return gravest;
}

std::vector<int> Snapshot::stagesAt(int byte) const {
    std::vector<int> found;
    int shortest = std::numeric_limits<int>::max();
    for (int i = 0; i < std::ssize(stages); ++i) {
        const Span& span = stages[i].step.site.whole;
        const int length = span.end - span.begin;
        if (stages[i].isStale || !span.isWritten() || byte < span.begin || byte > span.end || length > shortest)
            continue;
        if (std::exchange(shortest, length) > length)
            found.clear();
        found.push_back(i);
    }
    return found;
}

void Snapshot::keepUnreachedStagesOf(const Snapshot& earlier) {
    // If Python would raise, that is the real outcome, so no stale stages are kept.
    if (!problem || problem->cause == Problem::Cause::Raises || codeStageCount() >= earlier.codeStageCount())
        return;
    const auto isSameStep = [](const InspectedStage& left, const InspectedStage& right) {
        return left.step.title == right.step.title && left.step.inputs == right.step.inputs;
    };
    if (!std::equal(stages.begin(), stages.end(), earlier.stages.begin(), isSameStep))
        return;
    for (std::size_t i = stages.size(); i < earlier.stages.size(); ++i) {
        stages.push_back(earlier.stages[i]);
        stages.back().isStale = true;
    }
}

Snapshot takeSnapshot(const Program& program, const Inputs& inputs, const Expectations& expectations,
                      const std::stop_token& stop, const MeasuredValues& known) {
    // Reading first tells a bad file, which throws, from bad code.
    Snapshot snapshot{.file = factsOf(*inputs.file, inputs.entry, inputs.axes, inputs.role)};
    if (inputs.mask)
        snapshot.mask = factsOf(*inputs.mask, {}, {}, Role::Mask);
    const Review::Haste haste{stop, [&](const Value& value) { return findStatistics(value, known); }, true};
    snapshot.engine = &engineFor(*inputs.file);
    Review review(*snapshot.engine, program, inputs, expectations, haste);
    const Trace& trace = review.trace;
    snapshot.code = trace.code;
    snapshot.problem = trace.problem;
    snapshot.pipelines = trace.pipelines;
    snapshot.findings = std::move(review.findings);
    snapshot.unchecked = std::move(review.unchecked);
    snapshot.awaitsFurtherRuns = needsFurtherRuns(trace, program);
    const auto show = [&](const Inputs& alone, Source source) {
        Review opened(builtInEngine(), {}, alone, {}, haste);
        if (!stop.stop_requested())
            appendOpened(review, std::move(opened), source);
    };
    // Code that does not even parse still has a picture to be typed against.
    if (trace.stages.empty())
        show({inputs.file, nullptr, inputs.role, inputs.entry, inputs.axes}, Source::File);
    snapshot.trace = std::make_shared<const Trace>(trace);
    const auto isOfMask = [](const Stage& stage) { return stage.value.meaning.source == Source::Mask; };
    if (inputs.mask && !trace.problem && std::ranges::none_of(trace.stages, isOfMask))
        show({.file = inputs.mask, .role = Role::Mask}, Source::Mask);
    for (Finding& finding : snapshot.findings)
        if (!finding.showsInStages)
            finding.moveOutOfStages(static_cast<int>(trace.stages.size()) - 1);
    const auto partners = partnersOf(trace);
    for (std::size_t i = 0; i < trace.stages.size() && !stop.stop_requested(); ++i) {
        const Stage& stage = trace.stages[i];
        const auto measured =
            std::make_shared<const MeasuredValue>(stage.value, std::move(review.statistics[i]), review.labels[i]);
        snapshot.stages.push_back(
            {static_cast<const Step&>(stage), measured, review.labels[i], partners[i], thumbnailOf(measured->display)});
        snapshot.stages.back().isUnused = i >= snapshot.trace->stages.size();
    }
    return snapshot;
}

QImage renderImage(const Display& display, Range rows, Range columns) {
    QImage image(static_cast<int>(columns.count), static_cast<int>(rows.count), QImage::Format_RGBA8888);
    if (image.isNull())
        return {};
    try {
        display.render(rows, columns, reinterpret_cast<Rgba*>(image.bits()));
    } catch (const LimitExceeded&) {
        return {};
    }
    return std::move(image).convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

} // namespace rangelens::ui
