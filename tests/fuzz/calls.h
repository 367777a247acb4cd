#pragma once

#include <random>
#include <string>
#include <vector>

namespace rangelens {

/// Unlike the standard distributions, this is the same with every library.
template <class Items>
const auto& anyOf(const Items& items, std::mt19937& random) {
    return items[random() % std::size(items)];
}

/// For each spelling in the catalogue, an input of the program target that calls it on an odd array, with odd
/// arguments.
std::vector<std::string> callsOfEveryOperation(unsigned seed);

} // namespace rangelens
