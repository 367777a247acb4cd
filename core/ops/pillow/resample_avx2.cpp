#include "core/ops/pillow/resample_avx2.h"

#include "core/array/parallel.h"

#include <algorithm>
#include <array>
#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>

// NOLINTBEGIN(portability-simd-intrinsics)
namespace rangelens {
namespace {

/// The processor multiplies pairs of 16-bit numbers, so each coefficient is split into `high << lowBits` plus `low`.
struct SplitWeights {
    static constexpr int lowBits = 11;

    SplitWeights(const ResampleWeights& source, const std::vector<std::int32_t>& coefficients, int bits)
        : first(source.first.data()),
          count(source.count.data()),
          size(source.size()),
          stride((source.stride + 7) / 8 * 8),
          precision(bits),
          high(size * stride),
          low(size * stride) {
        for (Index i = 0; i < size; ++i) {
            for (Index tap = 0; tap < count[i]; ++tap) {
                const std::int32_t coefficient = coefficients[i * source.stride + tap];
                high[i * stride + tap] = static_cast<std::int16_t>(coefficient >> lowBits);
                low[i * stride + tap] = static_cast<std::int16_t>(coefficient & ((1 << lowBits) - 1));
            }
        }
    }

    const Index* first;
    const Index* count;
    Index size;
    /// Rows are padded with zeros, so that taps can be taken eight at a time.
    Index stride;
    int precision;
    std::vector<std::int16_t> high;
    std::vector<std::int16_t> low;
};

/// Coefficients or sums, in their two parts.
struct SplitVector {
    __m256i high;
    __m256i low;
};

#define RANGELENS_AVX2 __attribute__((target("avx2")))

RANGELENS_AVX2 inline __m128i load16Bytes(const void* from) {
    return _mm_loadu_si128(static_cast<const __m128i*>(from));
}

RANGELENS_AVX2 inline SplitVector twoTaps(const std::int16_t* high, const std::int16_t* low) {
    return {_mm256_broadcastd_epi32(_mm_loadu_si32(high)), _mm256_broadcastd_epi32(_mm_loadu_si32(low))};
}

RANGELENS_AVX2 inline void addProducts(SplitVector& sums, __m256i words, SplitVector taps) {
    sums.high = _mm256_add_epi32(sums.high, _mm256_madd_epi16(words, taps.high));
    sums.low = _mm256_add_epi32(sums.low, _mm256_madd_epi16(words, taps.low));
}

RANGELENS_AVX2 inline __m256i joinedSums(SplitVector sums) {
    return _mm256_add_epi32(_mm256_slli_epi32(sums.high, SplitWeights::lowBits), sums.low);
}

RANGELENS_AVX2 inline __m256i roundedSums(__m256i sums, int precision) {
    return _mm256_srai_epi32(_mm256_add_epi32(sums, _mm256_set1_epi32((1 << precision) >> 1)), precision);
}

RANGELENS_AVX2 inline __m256i roundedWords(SplitVector left, SplitVector right, int precision) {
    return _mm256_packs_epi32(roundedSums(joinedSums(left), precision), roundedSums(joinedSums(right), precision));
}

/// Output line `i` as a blend of whole input lines, 32 bytes at a time.
RANGELENS_AVX2 void blendLines(const std::uint8_t* in, std::uint8_t* out, Index width, const SplitWeights& weights,
                               Index i) {
    const __m256i zero = _mm256_setzero_si256();
    const Index count = weights.count[i];
    const std::int16_t* high = weights.high.data() + i * weights.stride;
    const std::int16_t* low = weights.low.data() + i * weights.stride;
    in += weights.first[i] * width;
    for (Index x = 0; x < width; x += 32) {
        std::array<SplitVector, 4> sums{};
        for (Index tap = 0; tap < count; tap += 2) {
            const std::uint8_t* upper = in + tap * width + x;
            const std::uint8_t* lower = tap + 1 < count ? upper + width : upper;
            const __m256i above = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(upper));
            const __m256i below = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(lower));
            const __m256i left = _mm256_unpacklo_epi8(above, below);
            const __m256i right = _mm256_unpackhi_epi8(above, below);
            const SplitVector taps = twoTaps(high + tap, low + tap);
            addProducts(sums[0], _mm256_unpacklo_epi8(left, zero), taps);
            addProducts(sums[1], _mm256_unpackhi_epi8(left, zero), taps);
            addProducts(sums[2], _mm256_unpacklo_epi8(right, zero), taps);
            addProducts(sums[3], _mm256_unpackhi_epi8(right, zero), taps);
        }
        const __m256i bytes = _mm256_packus_epi16(roundedWords(sums[0], sums[1], weights.precision),
                                                  roundedWords(sums[2], sums[3], weights.precision));
        if (x + 32 <= width)
            _mm256_storeu_si256(reinterpret_cast<__m256i*>(out + x), bytes);
        else
            std::memcpy(out + x, &bytes, width - x);
    }
}

/// The shuffle that widens two neighbouring pixels, pairing their values band by band.
template <int Bands>
RANGELENS_AVX2 inline __m256i pairingShuffle(int firstPixel) {
    std::array<std::int8_t, 16> order{};
    order.fill(-1);
    for (int word = 0; word < 2 * Bands; ++word)
        order[static_cast<std::size_t>(word) * 2] =
            static_cast<std::int8_t>((firstPixel + word % 2) * Bands + word / 2);
    return _mm256_broadcastsi128_si256(load16Bytes(order.data()));
}

constexpr int rowsAtOnce = 4;

/// Resamples along four rows of interleaved pixels. Each half of a vector serves one row.
template <int Bands>
RANGELENS_AVX2 void blendAlongRows(std::array<const std::uint8_t*, rowsAtOnce> in,
                                   std::array<std::uint8_t*, rowsAtOnce> out, const SplitWeights& weights) {
    const __m256i firstPair = pairingShuffle<Bands>(0);
    const __m256i secondPair = pairingShuffle<Bands>(2);
    const __m256i zero = _mm256_setzero_si256();
    const Index size = weights.size;
    const Index stride = weights.stride;
    const int precision = weights.precision;
    const std::int16_t* high = weights.high.data();
    const std::int16_t* low = weights.low.data();
    for (Index i = 0; i < size; ++i, high += stride, low += stride) {
        SplitVector upper{};
        SplitVector lower{};
        constexpr Index tapsAtOnce = Bands == 1 ? 8 : 4;
        for (Index tap = 0, at = weights.first[i] * Bands; tap < weights.count[i];
             tap += tapsAtOnce, at += tapsAtOnce * Bands) {
            const __m256i above = _mm256_set_m128i(load16Bytes(in[1] + at), load16Bytes(in[0] + at));
            const __m256i below = _mm256_set_m128i(load16Bytes(in[3] + at), load16Bytes(in[2] + at));
            if constexpr (Bands == 1) {
                const SplitVector taps = {_mm256_broadcastsi128_si256(load16Bytes(high + tap)),
                                          _mm256_broadcastsi128_si256(load16Bytes(low + tap))};
                addProducts(upper, _mm256_unpacklo_epi8(above, zero), taps);
                addProducts(lower, _mm256_unpacklo_epi8(below, zero), taps);
            } else {
                const SplitVector nearTaps = twoTaps(high + tap, low + tap);
                addProducts(upper, _mm256_shuffle_epi8(above, firstPair), nearTaps);
                addProducts(lower, _mm256_shuffle_epi8(below, firstPair), nearTaps);
                const SplitVector farTaps = twoTaps(high + tap + 2, low + tap + 2);
                addProducts(upper, _mm256_shuffle_epi8(above, secondPair), farTaps);
                addProducts(lower, _mm256_shuffle_epi8(below, secondPair), farTaps);
            }
        }
        __m256i words;
        if constexpr (Bands == 1) {
            const __m256i halves = _mm256_hadd_epi32(joinedSums(upper), joinedSums(lower));
            const __m256i totals = roundedSums(_mm256_add_epi32(halves, _mm256_srli_epi64(halves, 32)), precision);
            words = _mm256_packs_epi32(totals, _mm256_srli_si256(totals, 8));
        } else {
            words = roundedWords(upper, lower, precision);
        }
        const __m256i bytes = _mm256_packus_epi16(words, words);
        const std::array<std::int64_t, 2> halves = {_mm256_extract_epi64(bytes, 0), _mm256_extract_epi64(bytes, 2)};
#pragma GCC unroll 4
        for (int row = 0; row < rowsAtOnce; ++row) {
            const auto pixel = static_cast<std::uint32_t>(halves[row % 2] >> (row / 2 * 32));
            // Four bytes are one store, and the next pixel overwrites the extra one.
            if (Bands == 3 && i + 1 < size)
                std::memcpy(out[row] + i * Bands, &pixel, 4);
            else
                std::memcpy(out[row] + i * Bands, &pixel, Bands);
        }
    }
}

#undef RANGELENS_AVX2

/// How many pieces of `products` multiplications each are worth handing to another core.
Index grainFor(Index products) {
    return 1 + (Index{1} << 20) / std::max<Index>(products, 1);
}

void resampleRows(const std::uint8_t* in, std::uint8_t* out, ResamplePass pass, const SplitWeights& weights) {
    const auto kernel =
        std::array{blendAlongRows<1>, blendAlongRows<2>, blendAlongRows<3>, blendAlongRows<4>}[pass.inner - 1];
    const Index groups = (pass.outer + rowsAtOnce - 1) / rowsAtOnce;
    parallelFor(groups, grainFor(rowsAtOnce * pass.inner * weights.size * weights.stride),
                [&](Index first, Index last) {
                    for (Index group = first; group < last; ++group) {
                        std::array<const std::uint8_t*, rowsAtOnce> sources{};
                        std::array<std::uint8_t*, rowsAtOnce> targets{};
                        for (int member = 0; member < rowsAtOnce; ++member) {
                            // The last group repeats its last row.
                            const Index row = std::min(group * rowsAtOnce + member, pass.outer - 1);
                            sources[member] = in + row * pass.length * pass.inner;
                            targets[member] = out + row * weights.size * pass.inner;
                        }
                        kernel(sources, targets, weights);
                    }
                });
}

} // namespace

bool resampleWithAvx2(const std::uint8_t* in, std::uint8_t* out, ResamplePass pass, const ResampleWeights& weights,
                      const std::vector<std::int32_t>& coefficients, int precision) {
    if (!__builtin_cpu_supports("avx2"))
        return false;
    const SplitWeights split(weights, coefficients, precision);
    if (pass.inner <= 4) {
        resampleRows(in, out, pass, split);
        return true;
    }
    parallelFor(pass.outer * split.size, grainFor(pass.inner * split.stride), [&](Index first, Index last) {
        for (Index line = first; line < last; ++line)
            blendLines(in + line / split.size * pass.length * pass.inner, out + line * pass.inner, pass.inner, split,
                       line % split.size);
    });
    return true;
}

} // namespace rangelens
// NOLINTEND(portability-simd-intrinsics)

#else

bool rangelens::resampleWithAvx2(const std::uint8_t*, std::uint8_t*, ResamplePass, const ResampleWeights&,
                                 const std::vector<std::int32_t>&, int) {
    return false;
}

#endif
