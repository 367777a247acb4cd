#include "core/analysis/statistics/sample.h"

#include <algorithm>

namespace rangelens {

std::vector<double> sampleOf(const Array& array, Index limit) {
    Array grid = array;
    while (grid.size() > limit) {
        const auto axis = static_cast<int>(std::ranges::max_element(grid.shape()) - grid.shape().begin());
        grid = grid.sliced(axis, {0, (grid.dim(axis) + 1) / 2, 2});
    }
    return grid.toDoubles();
}

} // namespace rangelens
