#pragma once

#include "core/ops/object.h"

namespace rangelens {

/// What `np.asarray` or `torch.as_tensor` makes of a number, nested lists or an array. Shares memory where they do.
Value asNdarray(const Object& object, std::optional<DType> dtype = {});
Value asTensor(const Object& object, std::optional<DType> dtype = {});

/// `torch.from_numpy` and `Tensor.numpy`: the same memory.
Value tensorFromNumpy(const Value& array);
Value numpyFromTensor(const Value& tensor);
/// `np.array(image)`.
Value numpyFromPil(const Value& image);
/// `Tensor.contiguous()`: the same memory if it already is.
Value contiguousValue(const Value& value);

} // namespace rangelens
