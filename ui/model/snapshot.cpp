#include "ui/model/snapshot.h"

#include "core/analysis/axes.h"
#include "core/array/error.h"

#include <algorithm>
#include <limits>

namespace rangelens {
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

FileFacts factsOf(const InputFile& file, const std::string& entry, const std::string& axes) {
    const Value& value = file.value(entry);
    if (!axes.empty())
        checkAxisOrder(value, axes);
    return {file.entries(), value.kind, value.shape(), value.meaning.axes};
}

} // namespace

MeasuredValue::MeasuredValue(Value measured, Mapping mapping)
    : value(std::move(measured)),
      statistics(statisticsOf(value)),
      badges(badgesOf(value, statistics)),
      display(value, statistics, mapping) {}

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
    // An exception is Python's true answer to finished code, so nothing stands in for it.
    if (!problem || problem->cause == Problem::Cause::Raises || stages.size() >= earlier.stages.size())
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

Snapshot takeSnapshot(const Program& program, const Inputs& inputs, const std::stop_token& stop) {
    // Reading first tells a bad file, which throws, from bad code.
    Snapshot snapshot{.code = program.code, .file = factsOf(*inputs.file, inputs.entry, inputs.axes)};
    if (inputs.mask)
        snapshot.mask = factsOf(*inputs.mask, {}, {});
    Trace trace = runProgram(program, inputs, stop);
    // Code that does not even parse still has a picture to be typed against.
    if (trace.stages.empty()) {
        Inputs fileAlone = inputs;
        fileAlone.mask = nullptr;
        trace.stages = runProgram({}, fileAlone, stop).stages;
    }
    snapshot.problem = std::move(trace.problem);
    snapshot.pipelines = std::move(trace.pipelines);
    for (const Stage& stage : trace.stages) {
        if (stop.stop_requested())
            break;
        const auto measured = std::make_shared<const MeasuredValue>(stage.value);
        snapshot.stages.push_back({static_cast<const Step&>(stage), measured, thumbnailOf(measured->display)});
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

} // namespace rangelens
