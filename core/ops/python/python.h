#pragma once

#include "core/array/arithmetic.h"
#include "core/ops/library.h"

namespace rangelens {

/// An operator on Python's own numbers, strings and sequences.
Object plainBinary(Binary operation, const Object& left, const Object& right);
/// An operator on anything, with the rules of the library that its operands belong to.
Object anyBinary(Binary operation, const Object& left, const Object& right);

void addOperators(Library& library);
void addCollections(Library& library);

} // namespace rangelens
