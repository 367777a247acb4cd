#pragma once

#include "core/ops/arrays/rules.h"
#include "core/ops/library.h"

/// How the array operations are described, and how they read their arguments.
namespace rangelens {

/// Names, with spaces between them, of functions of `numpy` and `torch` and of methods of their arrays.
struct ArrayNames {
    std::string_view numpy = {};
    std::string_view ndarray = {};
    std::string_view torch = {};
    std::string_view tensor = {};
};

std::vector<Spelling> spelt(const ArrayNames& names, Form memberForm = Form::Method);
/// The same names in all four places.
std::vector<Spelling> speltAlike(std::string_view names);
std::vector<Spelling> speltWithProperties(const ArrayNames& callables, const ArrayNames& properties);

/// The kind of array that the call's library works on.
Kind libraryOf(const Call& call);
/// NumPy makes an array of anything, while torch insists on a tensor.
Value arrayArgument(const Call& call, const Object& argument);
Value subjectOf(const Call& call);
/// `dtype=`, if the call gives one.
std::optional<DType> dtypeArgument(const Call& call);

/// Counts a negative axis from the end, and raises for one that does not exist.
int axisNumber(Kind kind, Index axis, int ndim);
/// One axis or several, none of them twice.
std::vector<int> axisNumbers(Kind kind, const Object& axes, int ndim);
/// A number, or a sequence of them. A gathered `(2, 3)` and `((2, 3),)` are the same.
Shape integersOf(const Object& numbers);
/// As `integersOf`, for a shape to be made.
Shape newShape(Kind kind, const Object& lengths);

// Each file of operations has one of these.
void addAxisMoves(Library& library);
void addReshaping(Library& library);
void addJoining(Library& library);
void addCreation(Library& library);
void addElementwise(Library& library);
void addChoosing(Library& library);
void addExtremes(Library& library);
void addSums(Library& library);
void addSpreads(Library& library);
void addProperties(Library& library);
void addLabelOperations(Library& library);
void addNumpyConversions(Library& library);
void addNumpyPad(Library& library);
void addPercentiles(Library& library);
void addTorchConversions(Library& library);
void addTorchPad(Library& library);
void addTensorflow(Library& library);

} // namespace rangelens
