#pragma once

#include "core/array/pointwise.h"

#include <vector>

namespace rangelens {

/// The pixels that have one label in a first array and another in a second.
struct LabelPair {
    double before = 0;
    double after = 0;
    Index pixels = 0;
};

/// No more than this many labels, or pairs of them, are told apart: those that are met first.
constexpr std::size_t mostLabels = 1 << 16;

/// In rising order, without NaN. The shapes are equal. Where the arrays share their codes, no pixel is read again.
std::vector<LabelPair> countPairs(const Array& before, const Array& after);
/// The pairs of an array with itself.
std::vector<LabelPair> countLabels(const Array& ids);
/// The number of distinct labels. It stops reading at `mostLabels`.
Index countDistinct(const Array& array);
/// The labels that the pairs have `after`, each paired with itself.
std::vector<LabelPair> labelsAfter(std::vector<LabelPair> pairs);

/// As `mapEach`, for a slow function: it is called once for each stretch of one label.
template <class Function>
Array mapLabels(const Array& ids, const Function& function) {
    using Out = decltype(function(0.0));
    return mapValues({{ids, DType::Float64}}, dtypeOf<Out>, [&](const void* const* in, void* out, Index count) {
        const auto* labels = static_cast<const double*>(in[0]);
        Out result{};
        for (Index i = 0; i < count; ++i) {
            if (i == 0 || labels[i] != labels[i - 1])
                result = function(labels[i]);
            static_cast<Out*>(out)[i] = result;
        }
    });
}

} // namespace rangelens
