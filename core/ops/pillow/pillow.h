#pragma once

#include "core/ops/library.h"

namespace rangelens {

Mode modeArgument(const Object& mode);

/// Raises AttributeError, as Pillow's functions do, unless the object is a PIL image.
const Value& pilArgument(const Object& image);
std::vector<Spelling> pilMethod(const std::string& name);
/// For methods such as `paste`, which change the image under all its names and return None.
std::function<Object(Call&)> changingTheImage(Value (*change)(Call&));

void addFromArray(Library& library);
void addPillowGeometry(Library& library);
void addPillowValues(Library& library);

} // namespace rangelens
