#include "core/ops/pillow/pixels.h"
#include "core/ops/pillow/quantise.h"

#include <algorithm>
#include <mutex>

namespace rangelens {
namespace {

/// The pixels that fall into one cell of colour space.
struct ColourCell {
    Index count = 0;
    std::array<Index, 4> sums{};

    void add(const ColourCell& other, Index sign = 1) {
        count += sign * other.count;
#pragma GCC unroll 4
        for (int band = 0; band < 4; ++band)
            sums[band] += sign * other.sums[band];
    }

    Rgba mean() const {
        Rgba colour{};
        for (int band = 0; band < 4 && count != 0; ++band)
            colour[band] = clippedByte(static_cast<int>(static_cast<float>(sums[band]) / static_cast<float>(count)));
        return colour;
    }
};

using ColourCells = std::vector<ColourCell>;

constexpr int fineCells = 1 << 13;
constexpr int coarseCells = 1 << 8;

/// Four bits of green, and three of each other band.
int fineCellOf(Rgba colour) {
    return (colour[0] >> 5) << 10 | (colour[1] >> 4) << 6 | (colour[2] >> 5) << 3 | colour[3] >> 5;
}

/// Two bits of each band.
int coarseCellAround(int fine) {
    return (fine >> 11) << 6 | (fine >> 8 & 3) << 4 | (fine >> 4 & 3) << 2 | (fine >> 1 & 3);
}

/// All invisible pixels count as the first of them.
Array withOneInvisibleColour(const Array& rgba) {
    Array source = rgba.contiguous();
    const auto* pixel = source.data<std::uint8_t>();
    const std::uint8_t* end = pixel + source.size();
    while (pixel != end && pixel[3] != 0)
        pixel += 4;
    if (pixel == end)
        return source;
    return mapEachPixel<4>(source, [pixel](const std::uint8_t* in) {
        const std::uint8_t* chosen = in[3] == 0 ? pixel : in;
        return Rgba{chosen[0], chosen[1], chosen[2], chosen[3]};
    });
}

ColourCells fullestFirst(ColourCells cells) {
    std::ranges::stable_sort(cells,
                             [](const ColourCell& left, const ColourCell& right) { return left.count > right.count; });
    return cells;
}

/// Fills `palette` with the coarse cells that are still needed, then the fullest fine ones. Gives the coarse count.
int chooseColours(const ColourCells& fine, int colours, Palette& palette) {
    ColourCells coarse(coarseCells);
    for (int cell = 0; cell < fineCells; ++cell)
        coarse[coarseCellAround(cell)].add(fine[cell]);
    const auto occupied = [&] {
        return std::ranges::count_if(coarse, [](const ColourCell& cell) { return cell.count != 0; });
    };
    const ColourCells fullest = fullestFirst(fine);
    int fineCount = 0;
    for (; fineCount + occupied() < colours; ++fineCount)
        coarse[coarseCellAround(fineCellOf(fullest[fineCount].mean()))].add(fullest[fineCount], -1);
    coarse = fullestFirst(coarse);
    const int coarseCount = colours - fineCount;
    for (int index = 0; index < colours; ++index)
        palette.colours.push_back((index < coarseCount ? coarse[index] : fullest[index - coarseCount]).mean());
    return coarseCount;
}

/// Where two colours claim a cell, a fine one beats a coarse one, and otherwise the first wins.
std::vector<std::uint8_t> indexOfEachCell(const Palette& palette, int coarseCount) {
    std::vector<std::uint8_t> coarse(coarseCells);
    for (int index = coarseCount; index-- > 0;)
        coarse[coarseCellAround(fineCellOf(palette.colours[index]))] = clippedByte(index);
    std::vector<std::uint8_t> fine(fineCells);
    for (int cell = 0; cell < fineCells; ++cell)
        fine[cell] = coarse[coarseCellAround(cell)];
    for (auto index = static_cast<int>(palette.colours.size()); index-- > coarseCount;)
        fine[fineCellOf(palette.colours[index])] = clippedByte(index);
    return fine;
}

} // namespace

Quantised toOctreePalette(const Array& rgba, int colours) {
    Array source = withOneInvisibleColour(rgba);
    ColourCells fine(fineCells);
    std::mutex mutex;
    parallelFor(source.size() / 4, 1 << 19, [&](Index first, Index last) {
        ColourCells own(fineCells);
        const auto* bytes = source.data<std::uint8_t>();
        for (const std::uint8_t* in = bytes + 4 * first; in != bytes + 4 * last; in += 4)
            own[fineCellOf({in[0], in[1], in[2], in[3]})].add({1, {in[0], in[1], in[2], in[3]}});
        const std::scoped_lock lock(mutex);
        for (int cell = 0; cell < fineCells; ++cell)
            fine[cell].add(own[cell]);
    });

    Palette palette{.hasAlpha = true};
    const int coarseCount = chooseColours(fine, colours, palette);
    const std::vector<std::uint8_t> indices = indexOfEachCell(palette, coarseCount);
    return {mapEachPixel<4>(
                source,
                [&](const std::uint8_t* in) { return std::array{indices[fineCellOf({in[0], in[1], in[2], in[3]})]}; }),
            palette};
}

} // namespace rangelens
