#include "core/findings/measures.h"

#include "core/analysis/badges.h"
#include "core/analysis/comparison.h"
#include "core/array/arithmetic.h"
#include "core/array/listing.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace rangelens {
namespace {

bool isConstantArithmetic(const Link& link) {
    return isFloat(link.dtype()) && link.stage().operation->motion == Motion::Pointwise && !link.isAdaptive() &&
           std::isfinite(link.gain()) && link.gain() > 0 && !link.is({"ToTensor", "ToDtype", "ConvertImageDtype"});
}

Standardising standardisingOf(const Link& first, const Link& last) {
    Standardising result{&first, &last, {}, {}};
    for (std::size_t i = 0; i < last.change().size(); ++i) {
        const Channel inner = &first == &last ? Channel{} : first.change()[std::min(i, first.change().size() - 1)];
        const Channel& outer = last.change()[i];
        const double gain = outer.gain * inner.gain;
        result.means.push_back(-(outer.gain * inner.offset + outer.offset) / gain);
        result.deviations.push_back(1 / gain);
    }
    return result;
}

} // namespace

Index countTrue(const Array& flags) {
    return countNonZero(Value::ndarray(flags));
}

std::string shareText(const Array& flags) {
    return formatShare(countTrue(flags), flags.size());
}

Index countDistinct(const Array& array, Index enough) {
    std::set<double> seen;
    const auto note = [enough](std::set<double>& set, double value) {
        if (std::ssize(set) < enough && !std::isnan(value))
            set.insert(value);
    };
    if (const auto tallies = tally(array, std::nullopt)) {
        for (std::size_t i = 0; i < tallies->front().values.size(); ++i)
            if (tallies->front().counts[i] > 0)
                note(seen, tallies->front().values[i]);
        return std::ssize(seen);
    }
    const Scan scan(array);
    std::vector<std::set<double>> parts(scan.parts());
    scan.run(DType::Float64, [&](Index part, const void* run, Index count) {
        const auto* values = static_cast<const double*>(run);
        for (Index i = 0; i < count && std::ssize(parts[part]) < enough; ++i)
            if (i == 0 || values[i] != values[i - 1])
                note(parts[part], values[i]);
    });
    for (const std::set<double>& part : parts)
        seen.insert(part.begin(), part.end());
    return std::min(std::ssize(seen), enough);
}

Array outside(const Array& values, Interval range) {
    const auto beyond = [&](Binary side, double bound) {
        return combine(side, values, Array::filled(bound, {}, DType::Float64), DType::Float64);
    };
    return combine(Binary::Or, beyond(Binary::Less, range.low), beyond(Binary::Greater, range.high), DType::Bool);
}

bool isAbout(double number, double wanted) {
    return std::abs(number - wanted) <= 0.02 * std::abs(wanted);
}

std::string rangeText(const Link& link) {
    return formatRange(link.measured());
}

std::string channelNames(const Link& link) {
    return listed(link.meaning().channels, &Channel::name, ",");
}

Index channelCount(const Link& link) {
    return lengthAlong(link.value(), 'C');
}

std::string listText(const std::vector<double>& numbers, double factor) {
    return '[' + listed(numbers, [=](double number) { return formatNumber(number * factor, 6); }) + ']';
}

std::vector<Standardising> standardisingsIn(std::span<const Link> steps) {
    const auto shifts = [](const Link& link) {
        return isConstantArithmetic(link) && link.gain() == 1 && link.change().front().offset != 0;
    };
    const auto scales = [](const Link& link) {
        return isConstantArithmetic(link) && link.gain() != 1 && link.change().front().offset == 0;
    };
    const auto doesBoth = [](const Link& link) {
        if (link.stage().inferred)
            return isConstantArithmetic(link) && link.gain() != 1 && link.change().front().offset != 0;
        return link.is({"Normalize"}) && !link.stage().passedThrough && !link.isAdaptive() &&
               std::isfinite(link.gain());
    };
    std::vector<Standardising> found;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const Link& link = steps[i];
        if (doesBoth(link))
            found.push_back(standardisingOf(link, link));
        else if (shifts(link) && i + 1 < steps.size() && scales(steps[i + 1]))
            found.push_back(standardisingOf(link, steps[i + 1]));
        else if (shifts(link))
            found.push_back(standardisingOf(i > 0 && scales(steps[i - 1]) ? steps[i - 1] : link, link));
    }
    return found;
}

} // namespace rangelens
