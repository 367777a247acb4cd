#include "core/array/casts.h"

#include "core/array/pointwise.h"

namespace rangelens {

void castRun(const void* values, DType from, void* target, DType to, Index count) {
    visitElementType(from, [&]<class From>(From) {
        visitElementType(to, [&]<class To>(To) {
            mapLoop(static_cast<const From*>(values), static_cast<To*>(target), count,
                    [](From value) { return convertElement<To>(value); });
        });
    });
}

} // namespace rangelens
