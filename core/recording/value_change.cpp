#include "core/recording/value_change.h"

#include "core/analysis/comparison.h"
#include "core/analysis/labels/label_counts.h"
#include "core/analysis/statistics/sample.h"
#include "core/array/arithmetic.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace rangelens {
namespace {

/// Numbers before and after, as x and y: distinct, finite, and in rising order of x.
using Graph = std::vector<Point>;

constexpr Index mostSamples = 8192;
/// With fewer points, or fewer levels between its ends, any curve fits an affine map.
constexpr int leastLevels = 8;
/// What truncation, and a few roundings in half or single precision, do to a value: in levels, and as shares of it.
constexpr double integerRounding = 1.01;
constexpr double halfRounding = 1e-2;
constexpr double singleRounding = 5e-6;
/// Whole labels fit exactly, but for the arithmetic of the fit.
constexpr double exactFit = 1e-6;
/// Bicubic and Lanczos filters overshoot an edge by less than this.
constexpr double mostOvershoot = 1.3;
/// How the largest value can grow in a dark crop, with more brightness, or with noise. The usual gains lie much further
/// apart.
constexpr double leastGrowth = 0.25;
constexpr double mostGrowthByBrightness = 2;
constexpr double mostGrowthByNoise = 4;
/// As shares of the largest value: how far overshoot moves black, and noise the mean.
constexpr double blackSlack = 0.25;
constexpr double meanSlack = 0.05;
constexpr std::array usualGains = {1.0, 1 / 255.0, 255.0, 1 / 65535.0, 1 / 65025.0};

bool rises(const Point& left, const Point& right) {
    return left.y < right.y;
}

bool falls(const Point& left, const Point& right) {
    return left.y > right.y;
}

/// Empty unless y is a function of x.
std::optional<Graph> graphOf(Graph points, Index pixels) {
    std::erase_if(points, [](const Point& point) { return !std::isfinite(point.x) || !std::isfinite(point.y); });
    std::ranges::sort(points, {}, [](const Point& point) { return std::pair(point.x, point.y); });
    const auto repeats =
        std::ranges::unique(points, {}, [](const Point& point) { return std::pair(point.x, point.y); });
    points.erase(repeats.begin(), repeats.end());
    if (std::ranges::adjacent_find(points, {}, &Point::x) != points.end())
        return std::nullopt;
    // Numbers that never repeat would pass for a function of anything.
    const bool isShown = 2 * std::ssize(points) <= pixels || std::ranges::is_sorted(points, rises) ||
                         std::ranges::is_sorted(points, falls);
    return isShown ? std::optional(std::move(points)) : std::nullopt;
}

std::optional<Graph> sampledGraph(const Array& before, const Array& after) {
    const std::vector<double> xs = sampleOf(before, mostSamples);
    const std::vector<double> ys = sampleOf(after, mostSamples);
    Graph points(xs.size());
    std::ranges::transform(xs, ys, points.begin(), [](double x, double y) { return Point{x, y}; });
    return graphOf(std::move(points), std::ssize(xs));
}

/// What rounding into the dtype may add to a number of this size.
double roundingOf(DType dtype, double size) {
    return !isFloat(dtype) ? integerRounding : size * (isHalfPrecision(dtype) ? halfRounding : singleRounding);
}

double periodOf(DType integers) {
    return highestOf(integers) - lowestOf(integers) + 1;
}

double largestOf(const Graph& graph) {
    double largest = 0;
    for (const Point& point : graph)
        largest = std::max(largest, std::abs(point.y));
    return largest;
}

/// Whether the numbers are `before * gain` as a cast leaves them, in every pixel.
bool isCastOf(const Array& before, double gain, const Array& after) {
    return std::ranges::any_of(std::array{DType::Float32, DType::Float64}, [&](DType exact) {
        const Array factor = Array::filled(gain < 1 ? std::round(1 / gain) : gain, {}, exact);
        const Array scaled =
            gain == 1 ? before : combine(gain < 1 ? Binary::Divide : Binary::Multiply, before, factor, exact);
        return extremesOf(combine(Binary::NotEqual, cast(scaled, after.dtype()), after, after.dtype())).finite ==
               Interval{0, 0};
    });
}

std::optional<double> usualGainOf(const std::vector<Graph>& graphs, const Array& before, const Array& after) {
    for (const double gain : usualGains) {
        const auto fits = [&](const Graph& graph) {
            const double slack = roundingOf(after.dtype(), largestOf(graph));
            return std::ranges::all_of(graph, [&](const Point& point) {
                const double error = point.x * gain - point.y;
                return std::abs(isFloat(after.dtype()) ? error : std::remainder(error, periodOf(after.dtype()))) <=
                       slack;
            });
        };
        // A sample can miss the few pixels that tell wrapping from clipping.
        if (std::ranges::all_of(graphs, fits) && (isFloat(after.dtype()) || isCastOf(before, gain, after)))
            return gain;
    }
    return std::nullopt;
}

/// The longest stretch without a jump or a plateau at a limit.
std::span<const Point> steadyPartOf(const Graph& graph) {
    const auto [lowest, highest] = std::minmax_element(graph.begin(), graph.end(), rises);
    const auto isInside = [&](const Point& point) { return point.y > lowest->y && point.y < highest->y; };
    std::span<const Point> longest;
    for (auto begin = graph.begin(), end = begin; end != graph.end(); ++end) {
        if (!isInside(*end))
            begin = end + 1;
        else if (end != begin && std::abs(end->y - end[-1].y) > (highest->y - lowest->y) / 2)
            begin = end;
        if (end + 1 - begin > std::ssize(longest))
            longest = {begin, end + 1};
    }
    return longest.size() >= leastLevels ? longest : graph;
}

/// By least squares, and then as simple as the rounding allows.
Channel affineThrough(std::span<const Point> points, double slack) {
    Point mean;
    for (const Point& point : points)
        mean = {mean.x + point.x / static_cast<double>(points.size()),
                mean.y + point.y / static_cast<double>(points.size())};
    double variance = 0;
    double covariance = 0;
    for (const Point& point : points) {
        variance += (point.x - mean.x) * (point.x - mean.x);
        covariance += (point.x - mean.x) * (point.y - mean.y);
    }
    double gain = covariance / variance;
    for (const double usual : usualGains)
        if (std::abs(gain - usual) * (points.back().x - points.front().x) <= slack / 2)
            gain = usual;
    const double offset = mean.y - gain * mean.x;
    return {"", gain, std::abs(offset) <= slack * 0.75 ? 0 : offset};
}

std::optional<ValueChange> fittedChange(const Graph& graph, DType dtype) {
    if (graph.size() < 2)
        return std::nullopt;
    const double slack = roundingOf(dtype, largestOf(graph));
    const Channel affine = affineThrough(steadyPartOf(graph), slack);
    const auto [lowest, highest] = std::minmax_element(graph.begin(), graph.end(), rises);
    // Rounding hides the shape of a curve with only a few levels.
    if (highest->y - lowest->y <= leastLevels * slack)
        return std::nullopt;
    const auto fits = [&](auto error) {
        return std::ranges::all_of(graph, [&](const Point& point) {
            return std::abs(error(affine.gain * point.x + affine.offset, point.y)) <= slack;
        });
    };
    // Integers that stay in range may yet have been clipped where the sample did not look.
    if (fits(std::minus<>()))
        return ValueChange{isFloat(dtype) ? ValueChange::Manner::Cast : ValueChange::Manner::Clipped, {affine}};
    if (fits([&](double exact, double y) { return std::clamp(exact, lowest->y, highest->y) - y; }))
        return ValueChange{ValueChange::Manner::Clipped, {affine}};
    if (isInteger(dtype) && fits([&](double exact, double y) { return std::remainder(exact - y, periodOf(dtype)); }))
        return ValueChange{ValueChange::Manner::Cast, {affine}};
    return std::nullopt;
}

bool isOnlyClipped(const Graph& graph) {
    const auto [lowest, highest] = std::minmax_element(graph.begin(), graph.end(), rises);
    return std::ranges::all_of(
        graph, [&](const Point& point) { return std::clamp(point.x, lowest->y, highest->y) == point.y; });
}

ValueChange changeOfPicture(const std::vector<Graph>& graphs, DType dtype) {
    if (std::ranges::all_of(graphs, isOnlyClipped))
        return {ValueChange::Manner::Clipped};
    ValueChange change{.affines = {}};
    bool wraps = false;
    for (const Graph& graph : graphs) {
        const std::optional<ValueChange> fitted = fittedChange(graph, dtype);
        if (!fitted)
            return {ValueChange::Manner::LookUp};
        wraps = wraps || (isInteger(dtype) && fitted->manner == ValueChange::Manner::Cast);
        change.manner = wraps ? ValueChange::Manner::Cast : std::max(change.manner, fitted->manner);
        change.affines.push_back(fitted->affines.front());
    }
    return change;
}

/// An affine map fits any two labels, so whole numbers need three to show one.
ValueChange changeOfLabels(const Graph& graph, DType dtype) {
    const bool areWhole = std::ranges::all_of(graph, [](const Point& point) { return point.y == std::floor(point.y); });
    const double slack = isFloat(dtype) ? roundingOf(dtype, largestOf(graph)) : exactFit;
    if (std::ssize(graph) >= (areWhole ? 3 : 2)) {
        const Channel affine = affineThrough(graph, slack);
        const bool fits = std::ranges::all_of(graph, [&](const Point& point) {
            return std::abs(affine.gain * point.x + affine.offset - point.y) <= slack;
        });
        if (fits && affine.gain != 0 && (!areWhole || affine.offset == 0))
            return {.affines = {affine}};
    }
    return {ValueChange::Manner::LookUp};
}

std::vector<double> labelsIn(const Value& mask) {
    std::vector<double> labels;
    for (const LabelPair& pair : countLabels(mask.array))
        labels.push_back(pair.before);
    return labels;
}

double evidentGainOfLabels(const Value& before, const Value& after) {
    const std::vector<double> known = labelsIn(before);
    const std::vector<double> found = labelsIn(after);
    if (known.empty() || found.empty())
        return 1;
    for (const double gain : usualGains) {
        const auto isKnown = [&](double label) {
            const double slack = 2 * singleRounding * std::abs(label / gain);
            const auto near = std::ranges::lower_bound(known, label / gain - slack);
            return near != known.end() && *near <= label / gain + slack;
        };
        if (std::ranges::all_of(found, isKnown))
            return gain;
    }
    const bool hasShrunk = found.back() > 0 && found.back() <= mostOvershoot * known.back() / 255 &&
                           std::ranges::any_of(found, [](double label) { return label != std::floor(label); });
    return hasShrunk ? 1 / 255.0 : 1;
}

} // namespace

std::optional<ValueChange> valueChangeBetween(const Value& before, const Value& after) {
    const std::optional<int> axis = before.meaning.channelAxis();
    std::vector<Graph> graphs;
    for (Index channel = 0; channel < lengthAlong(before, 'C'); ++channel) {
        const auto plane = [&](const Array& array) { return axis ? array.selected(*axis, channel) : array; };
        std::optional<Graph> graph = sampledGraph(plane(before.array), plane(after.array));
        if (!graph)
            return std::nullopt;
        if (!graph->empty())
            graphs.push_back(std::move(*graph));
    }
    const bool areLabels = before.meaning.role == Role::Mask && lengthAlong(before, 'C') == 1;
    if (areLabels) {
        // A sample would miss a small object.
        Graph points;
        for (const LabelPair& pair : countPairs(before.array, after.array))
            points.push_back({pair.before, pair.after});
        std::optional<Graph> graph = graphOf(std::move(points), before.array.size());
        if (!graph)
            return std::nullopt;
        graphs = {std::move(*graph)};
    }
    if (after.dtype() == DType::Bool && before.dtype() != DType::Bool)
        return ValueChange{ValueChange::Manner::LookUp};
    if (const std::optional<double> gain = usualGainOf(graphs, before.array, after.array))
        return ValueChange{.affines = {{"", *gain}}};
    if (std::ssize(graphs) < lengthAlong(before, 'C'))
        return ValueChange{ValueChange::Manner::LookUp};
    return areLabels ? changeOfLabels(graphs.front(), after.dtype()) : changeOfPicture(graphs, after.dtype());
}

double evidentGain(const Value& before, const Value& after) {
    if (before.meaning.role == Role::Mask)
        return evidentGainOfLabels(before, after);
    const Interval known = extremesOf(before.array).finite.value_or(Interval{});
    const Interval found = extremesOf(after.array).finite.value_or(Interval{});
    const auto sizeOf = [](Interval range) { return std::max(std::abs(range.low), std::abs(range.high)); };
    const auto meanOf = [](const Value& value) {
        const std::vector<double> sample = sampleOf(value.array, mostSamples);
        return std::reduce(sample.begin(), sample.end()) / static_cast<double>(sample.size());
    };
    const double size = sizeOf(known);
    for (const double gain : usualGains) {
        const double growth = sizeOf(found) / gain / size;
        const bool keepsBlack =
            growth <= mostGrowthByBrightness && found.low / gain >= std::min(known.low, 0.0) - size * blackSlack;
        const bool keepsMean =
            growth <= mostGrowthByNoise && std::abs(meanOf(after) / gain - meanOf(before)) <= size * meanSlack;
        if (growth >= leastGrowth && (keepsBlack || keepsMean))
            return gain;
    }
    const bool isDarkCrop =
        before.dtype() == after.dtype() && found.low >= std::min(known.low, 0.0) && found.high <= known.high;
    return isDarkCrop ? 1 : std::nan("");
}

} // namespace rangelens
