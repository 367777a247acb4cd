#pragma once

#include "core/ops/call.h"

/// What is known of the libraries' functions that RangeLens does not run. Each goes by the full name that the imports
/// give, such as "numpy.log", and never by how the code spells it. Whatever is not listed may change its arguments.
namespace rangelens {

/// It shows, logs or saves what it is given, or works on paths. So does whatever it returns.
bool onlyLooks(std::string_view function);
/// By its last name.
bool writesFile(std::string_view name);
/// It raises for no argument that Python code gives it, so a `try` around it decides nothing.
bool neverRaises(std::string_view function);
/// It gives the file that its first argument names.
bool keepsFile(std::string_view function);
/// As a context manager, it lets exceptions through.
bool passesExceptions(std::string_view function);

/// For a call that is a statement and gets no array: whether later results may differ because of it.
bool changesSettings(std::string_view function);
/// The same for an assignment to a module's attribute.
bool isSetting(std::string_view attribute);
/// It may draw from a global generator without being a random function, as a network's constructor does.
bool mayDraw(std::string_view function);

/// The arguments that the call may write to. `function` is empty if it is no library's.
std::vector<Object> changedArguments(std::string_view function, const Arguments& arguments, bool isStatement);
/// For a method of an array, an image, a list or a dict.
bool changesItsObject(std::string_view method);

/// Whether it returns a dict through which the program's own variables can be set.
bool givesVariables(std::string_view function);

/// Whether a field of this f-string calls a method that `changesItsObject`.
bool callsChangingMethod(std::string_view text);
bool makesWarningsRaise(std::string_view function, const Arguments& arguments);

} // namespace rangelens
