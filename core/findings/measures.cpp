#include "core/findings/measures.h"

#include "core/analysis/comparison.h"
#include "core/analysis/number_text.h"
#include "core/array/listing.h"

#include <algorithm>
#include <cmath>

namespace rangelens {
namespace {

bool isConstantArithmetic(const Link& link) {
    return isFloat(link.dtype()) && link.effect().motion == Motion::Pointwise && !link.isAdaptive() &&
           std::isfinite(link.gain()) && link.gain() > 0 && !link.does({Change::ScaleToUnit, Change::ScaleToDtype});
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

Array outside(const Array& values, Interval range) {
    return mapEach<double>(values, [range](double value) { return value < range.low || value > range.high; });
}

bool isUniform(const std::vector<double>& numbers) {
    return std::equal(numbers.begin() + 1, numbers.end(), numbers.begin());
}

bool isAbout(double number, double wanted) {
    // Enough for 256 in place of 255, and for sizes that were rounded.
    constexpr double slack = 0.02;
    return std::abs(number - wanted) <= slack * std::abs(wanted);
}

std::string rangeText(const Link& link) {
    return formatRange(link.measured());
}

std::string loaderNameOf(const Link& source) {
    return source.effect().loading.isHandedIn ? "its loader" : '`' + source.stage().operation->title + '`';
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
        if (link.effect().isCompound)
            return isConstantArithmetic(link) && link.gain() != 1 && link.change().front().offset != 0;
        return link.does(Change::Standardise) && !link.effect().isSkipped && !link.isAdaptive() &&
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
