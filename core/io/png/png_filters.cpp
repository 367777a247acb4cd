#include "core/io/png/png_filters.h"

#include "core/array/error.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <functional>

namespace rangelens {
namespace {

enum class PngFilter : std::uint8_t { None, Sub, Up, Average, Paeth };

struct FilteredRow {
    const std::uint8_t* residuals;
    const std::uint8_t* above;
    std::uint8_t* restored;
    Index size;
};

template <PngFilter Filter>
int predictPngByte(int left, int above, int corner) {
    if constexpr (Filter == PngFilter::Sub) {
        return left;
    } else if constexpr (Filter == PngFilter::Average) {
        return (left + above) / 2;
    } else {
        const int fromLeft = std::abs(above - corner);
        const int fromAbove = std::abs(left - corner);
        const int fromCorner = std::abs(left + above - 2 * corner);
        // Masks instead of conditions, which a photograph's noise would make the processor mispredict.
        const int upper = above ^ ((above ^ corner) & -static_cast<int>(fromCorner < fromAbove));
        return left ^ ((left ^ upper) & -static_cast<int>(std::min(fromAbove, fromCorner) < fromLeft));
    }
}

/// Each pixel depends on the one to its left, so that one is kept in registers.
template <PngFilter Filter, int Step>
void unfilterPngSpan(const FilteredRow row, Index begin, Index end) {
    std::array<std::uint8_t, Step> left = {};
    std::array<std::uint8_t, Step> corner = {};
    for (int k = 0; k < Step && begin > 0; ++k) {
        left[k] = row.restored[begin - Step + k];
        corner[k] = row.above[begin - Step + k];
    }
    for (Index i = begin; i < end; i += Step) {
#pragma GCC unroll 8
        for (int k = 0; k < Step; ++k) {
            const std::uint8_t above = row.above[i + k];
            left[k] = row.residuals[i + k] + predictPngByte<Filter>(left[k], above, corner[k]);
            corner[k] = above;
            row.restored[i + k] = left[k];
        }
    }
}

/// Where a row agrees with the one above, Paeth predicts that it goes on doing so. Most of a label mask is like that,
/// and is copied in blocks.
template <int Step>
void unfilterPaethRow(const FilteredRow& row) {
    constexpr Index block = Index{16} * Step;
    constexpr std::array<std::uint8_t, block> zeros = {};
    Index i = 0;
    for (; i + block <= row.size; i += block) {
        if (std::memcmp(row.residuals + i, zeros.data(), block) == 0 &&
            (i == 0 || std::memcmp(row.restored + i - Step, row.above + i - Step, Step) == 0))
            std::memcpy(row.restored + i, row.above + i, block);
        else
            unfilterPngSpan<PngFilter::Paeth, Step>(row, i, i + block);
    }
    unfilterPngSpan<PngFilter::Paeth, Step>(row, i, row.size);
}

template <int Step>
void unfilterWithStep(PngFilter filter, const FilteredRow row) {
    switch (filter) {
    case PngFilter::None: std::copy_n(row.residuals, row.size, row.restored); return;
    case PngFilter::Sub: return unfilterPngSpan<PngFilter::Sub, Step>(row, 0, row.size);
    case PngFilter::Up:
        std::transform(row.above, row.above + row.size, row.residuals, row.restored, std::plus());
        return;
    case PngFilter::Average: return unfilterPngSpan<PngFilter::Average, Step>(row, 0, row.size);
    case PngFilter::Paeth: return unfilterPaethRow<Step>(row);
    }
    throw FileError("the PNG data is damaged: a row has the unknown filter {}", static_cast<int>(filter));
}

} // namespace

void unfilterPngRow(const std::uint8_t* filtered, const std::uint8_t* above, std::uint8_t* row, Index size, int step) {
    const auto filter = static_cast<PngFilter>(filtered[0]);
    const FilteredRow rows = {filtered + 1, above, row, size};
    switch (step) {
    case 1: return unfilterWithStep<1>(filter, rows);
    case 2: return unfilterWithStep<2>(filter, rows);
    case 3: return unfilterWithStep<3>(filter, rows);
    case 4: return unfilterWithStep<4>(filter, rows);
    case 6: return unfilterWithStep<6>(filter, rows);
    default: return unfilterWithStep<8>(filter, rows);
    }
}

} // namespace rangelens
