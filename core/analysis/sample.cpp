#include "core/analysis/sample.h"

#include <algorithm>

namespace rangelens {

std::vector<double> sampleOf(const Array& array, Index limit) {
    Array grid = array;
    while (grid.size() > limit) {
        const auto axis =
            static_cast<int>(std::max_element(grid.shape().begin(), grid.shape().end()) - grid.shape().begin());
        grid = grid.sliced(axis, {0, (grid.dim(axis) + 1) / 2, 2});
    }
    return grid.toDoubles();
}

} // namespace rangelens
