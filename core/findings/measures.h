#pragma once

#include "core/findings/chain.h"

/// Measurements that several rules need.
namespace rangelens {

Index countTrue(const Array& flags);
/// "31%" of the flags are true.
std::string shareText(const Array& flags);
/// True where a value lies outside `range`.
Array outside(const Array& values, Interval range);
/// Whether all are equal. There must be one.
bool isUniform(const std::vector<double>& numbers);
/// Within 2%.
bool isAbout(double number, double wanted);
/// "0..0.0784", as measured.
std::string rangeText(const Link& link);
/// "`Image.open`", also for an image that Python opened and then handed in.
std::string loaderNameOf(const Link& source);
/// "B,G,R".
std::string channelNames(const Link& link);
Index channelCount(const Link& link);
/// "[0.485, 0.456]", with each number multiplied by `factor`.
std::string listText(const std::vector<double>& numbers, double factor = 1);

/// Whether the step multiplies by something like 255. No change of brightness or contrast comes near that.
inline bool scalesUp(const Link& link) {
    constexpr double leastGain = 100;
    return link.gain() > leastGain;
}

/// A mean subtracted and a deviation divided by, in one `Normalize` or in arithmetic.
struct Standardising {
    const Link* first = nullptr;
    const Link* last = nullptr;
    std::vector<double> means;
    std::vector<double> deviations;

    const Link& input() const { return *first->previous(); }
    bool isByHand() const { return !first->does(Change::Standardise); }
};

std::vector<Standardising> standardisingsIn(std::span<const Link> steps);

} // namespace rangelens
