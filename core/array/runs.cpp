#include "core/array/runs.h"

#include "core/array/buffer.h"
#include "core/array/casts.h"
#include "core/array/element.h"

#include <algorithm>
#include <cstring>

namespace rangelens {
namespace {

template <class T>
RANGELENS_VECTORISED void gatherStrided(const T* __restrict from, Index stride, T* __restrict to, Index length) {
    const auto copy = [&](auto step) {
        for (Index i = 0; i < length; ++i)
            to[i] = from[i * step];
    };
    // The compiler vectorises only compile-time strides.
    switch (stride) {
    case 0: return copy(std::integral_constant<Index, 0>{});
    case -1: return copy(std::integral_constant<Index, -1>{});
    case 2: return copy(std::integral_constant<Index, 2>{});
    case 3: return copy(std::integral_constant<Index, 3>{});
    case 4: return copy(std::integral_constant<Index, 4>{});
    default: return copy(stride);
    }
}

template <class Code, class T>
void lookUpRun(const Code* codes, const T* table, const Index* strides, T* __restrict to, Index length) {
    const Index codeStride = strides[0];
    const Index tableStride = strides[1];
    if (tableStride == 0) {
#pragma GCC unroll 4
        for (Index i = 0; i < length; ++i)
            to[i] = table[codes[i * codeStride]];
    } else {
        for (Index i = 0; i < length; ++i)
            to[i] = table[i * tableStride + codes[i * codeStride]];
    }
}

void* roomIn(std::vector<std::uint64_t>& scratch, Index bytes) {
    scratch.resize(std::max(scratch.size(), static_cast<std::size_t>(bytes / 8 + 1)));
    return scratch.data();
}

template <class T>
const T* elementAt(const Strided& strided, Index offset) {
    return reinterpret_cast<const T*>(strided.buffer->data()) + offset;
}

} // namespace

std::vector<Runs::Loop> Runs::loopsOver(const std::vector<Layout>& layouts) {
    std::vector<Loop> loops;
    for (const int axis : layouts.front().memoryOrder()) {
        Loop loop{layouts.front().shape[axis], {}};
        if (loop.length == 1)
            continue;
        for (const Layout& layout : layouts)
            loop.strides.push_back(layout.strides[axis]);
        const auto continues = [&](Index inner, Index outer) { return outer == inner * loop.length; };
        if (!loops.empty() &&
            std::equal(loop.strides.begin(), loop.strides.end(), loops.back().strides.begin(), continues)) {
            loop.length *= loops.back().length;
            loops.pop_back();
        }
        loops.push_back(std::move(loop));
    }
    if (loops.empty())
        loops.push_back({1, std::vector<Index>(layouts.size(), 1)});
    return loops;
}

Runs::Runs(const std::vector<Layout>& layouts) : loops_(loopsOver(layouts)) {
    for (const Layout& layout : layouts)
        origins_.push_back(layout.offset);
    // Short inner axes, such as interleaved channels, make poor runs. They loop around a piece while it is in cache.
    constexpr Index worthwhile = 16;
    pieceLoop_ = loops_.size() - 1;
    for (std::size_t i = pieceLoop_; i-- > 0 && loops_[pieceLoop_].length < worthwhile;)
        if (loops_[i].length > loops_[pieceLoop_].length)
            pieceLoop_ = i;

    strides_ = loops_[pieceLoop_].strides;
    axisLength_ = loops_[pieceLoop_].length;
    // In a transpose each value of a run lies in a cache line of its own, which the next runs need again.
    constexpr Index farApart = 256;
    if (pieceLoop_ > 0 && std::ranges::any_of(strides_, [](Index stride) { return std::abs(stride) >= farApart; })) {
        pieceLength_ = 256;
        std::swap(loops_[pieceLoop_], loops_[pieceLoop_ - 1]);
        --pieceLoop_;
    }
    Loop& pieces = loops_[pieceLoop_];
    pieces.length = (axisLength_ + pieceLength_ - 1) / pieceLength_;
    for (Index& stride : pieces.strides)
        stride *= pieceLength_;
    count_ = 1;
    for (const Loop& loop : loops_)
        count_ *= loop.length;
}

Index Runs::grain() const {
    constexpr Index valuesPerTask = 1 << 17;
    return valuesPerTask / std::clamp<Index>(axisLength_, 1, pieceLength_);
}

void Runs::visit(Index first, Index last, const Visitor& visitor) const {
    std::vector<Index> offsets;
    for (Index run = first; run < last; ++run) {
        offsets = origins_;
        Index length = 0;
        Index rest = run;
        for (std::size_t i = loops_.size(); i-- > 0;) {
            const Index position = rest % loops_[i].length;
            rest /= loops_[i].length;
            for (std::size_t k = 0; k < offsets.size(); ++k)
                offsets[k] += position * loops_[i].strides[k];
            if (i == pieceLoop_)
                length = std::min(pieceLength_, axisLength_ - position * pieceLength_);
        }
        visitor(offsets.data(), length);
    }
}

void RunReader::addLayouts(const Array& array, std::vector<Layout>& layouts) {
    layouts.push_back(array.stored().layout);
    layouts.push_back(array.isTabled() ? array.table().layout : array.stored().layout);
}

RunReader::RunReader(const Array& array, DType readAs, const Index* strides)
    : array_(&array), readAs_(readAs), strides_(strides) {}

const void* RunReader::read(const Index* offsets, Index length) {
    if (strides_[0] != 0 || strides_[1] != 0)
        return readAnew(offsets, length);
    if (length > repeated_.length || offsets[0] != repeated_.stored || offsets[1] != repeated_.table)
        repeated_ = {offsets[0], offsets[1], length, readAnew(offsets, length)};
    return repeated_.values;
}

const void* RunReader::readAnew(const Index* offsets, Index length) {
    const Strided& stored = array_->stored();
    const void* values = visitElementSize(byteSize(array_->dtype()), [&]<class T>(T) -> const void* {
        if (!array_->isTabled() && strides_[0] == 1)
            return elementAt<T>(stored, offsets[0]);
        auto* gathered = static_cast<T*>(roomIn(gathered_, length * Index{sizeof(T)}));
        if (!array_->isTabled()) {
            gatherStrided(elementAt<T>(stored, offsets[0]), strides_[0], gathered, length);
        } else if (const T* table = elementAt<T>(array_->table(), offsets[1]); byteSize(stored.dtype) == 1) {
            lookUpRun(elementAt<std::uint8_t>(stored, offsets[0]), table, strides_, gathered, length);
        } else {
            lookUpRun(elementAt<std::uint16_t>(stored, offsets[0]), table, strides_, gathered, length);
        }
        return gathered;
    });
    if (array_->dtype() == readAs_)
        return values;
    void* converted = roomIn(converted_, length * byteSize(readAs_));
    castRun(values, array_->dtype(), converted, readAs_, length);
    return converted;
}

void scatterRun(const void* values, void* target, Index stride, Index length, int elementBytes) {
    visitElementSize(elementBytes, [&]<class T>(T) {
        const auto* __restrict from = static_cast<const T*>(values);
        auto* __restrict to = static_cast<T*>(target);
        if (stride == 1) {
            std::memcpy(to, from, static_cast<std::size_t>(length) * sizeof(T));
            return;
        }
        const Index step = stride;
        const Index count = length;
#pragma GCC unroll 4
        for (Index i = 0; i < count; ++i)
            to[i * step] = from[i];
    });
}

} // namespace rangelens
