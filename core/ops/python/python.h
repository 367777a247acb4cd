#pragma once

#include "core/array/arithmetic.h"
#include "core/ops/library.h"

namespace rangelens {

/// An operator on Python's own numbers, strings and sequences.
Object plainBinary(Binary operation, const Object& left, const Object& right);
/// An operator on anything, with the rules of the library that its operands belong to.
Object anyBinary(Binary operation, const Object& left, const Object& right);

/// A float that is already whole, as an int. Raises as `int()` does.
std::int64_t wholeNumber(double number);
/// The position in a sequence of `length` items. Raises IndexError.
std::size_t positionIn(std::size_t length, const Object& index);
/// As `list.pop`.
Object takeOut(std::vector<Object>& list, const Object& index);
/// Raises KeyError.
const Object& entryIn(const Dict& dict, const Object& key);

/// Describes a function of plain Python, which yields no image of its own.
Operation plainFunction(const std::string& name, std::vector<Parameter> parameters, std::string summary,
                        std::function<Object(Call&)> run, Handling handling = Handling::Reads);

void addOperators(Library& library);
void addBuiltins(Library& library);
void addCollections(Library& library);
void addMath(Library& library);
void addRandom(Library& library);

} // namespace rangelens
