#include "core/analysis/round_trip/journey.h"

#include "core/analysis/comparison.h"
#include "core/array/pointwise.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

Index Place::* coordinateOf(char letter) {
    switch (letter) {
    case 'H': return &Place::row;
    case 'W': return &Place::column;
    case 'C': return &Place::channel;
    default: return nullptr;
    }
}

/// Empty if the value has no such place.
std::optional<double> valueAt(const Value& value, Place place) {
    std::vector<Index> index;
    for (int axis = 0; axis < value.ndim(); ++axis) {
        const auto coordinate = coordinateOf(value.meaning.axes[axis]);
        if (value.array.dim(axis) == 1)
            index.push_back(0);
        else if (coordinate != nullptr && place.*coordinate < value.array.dim(axis))
            index.push_back(place.*coordinate);
        else
            return {};
    }
    return comparableNumbers(value).at(index);
}

bool keepsPlaces(const Stage& stage, const Value& input) {
    const auto isAsLong = [&](char letter) { return lengthAlong(stage.value, letter) == lengthAlong(input, letter); };
    return stage.effect.isSkipped ||
           (stage.effect.motion == Motion::Pointwise && isAsLong('H') && isAsLong('W') && isAsLong('C'));
}

} // namespace

Place placeOfLargest(const Value& errors, double largest) {
    const Array isLargest = mapEach<double>(errors.array, [largest](double error) { return !(error < largest); });
    Place place;
    // Row by row, so that a table is not expanded beyond the first hit.
    for (Index first = 0; errors.ndim() > 0 && first < isLargest.dim(0); ++first) {
        const Array row = isLargest.selected(0, first).contiguous();
        Index at = std::find(row.data<bool>(), row.data<bool>() + row.size(), true) - row.data<bool>();
        if (at == row.size())
            continue;
        at += first * row.size();
        for (int axis = errors.ndim() - 1; axis >= 0; at /= isLargest.dim(axis--)) {
            if (const auto coordinate = coordinateOf(errors.meaning.axes[axis]))
                place.*coordinate = at % isLargest.dim(axis);
        }
        break;
    }
    return place;
}

Channel channelAt(const Value& value, Place place) {
    const std::vector<Channel>& channels = value.meaning.channels;
    return place.channel < std::ssize(channels) ? channels[place.channel] : Channel{.gain = NAN};
}

std::vector<Waypoint> journeyOf(const Trace& trace, int result, Place place) {
    std::vector<Waypoint> journey;
    for (const int index : trace.lineage(result)) {
        const Stage& stage = trace.stages[index];
        const std::optional<double> value = valueAt(stage.value, place);
        if (!journey.empty() && !(value && keepsPlaces(stage, trace.stages[journey.back().stage].value)))
            journey.clear();
        if (!value)
            continue;
        Waypoint waypoint{index, *value};
        if (!journey.empty()) {
            const Channel affine = affineBetween(channelAt(trace.stages[journey.back().stage].value, place),
                                                 channelAt(stage.value, place));
            waypoint.gain = affine.gain;
            waypoint.offset = affine.offset;
        }
        journey.push_back(waypoint);
    }
    return journey;
}

} // namespace rangelens
