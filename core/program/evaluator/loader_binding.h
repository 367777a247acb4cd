#pragma once

#include "core/array/meaning.h"

#include <map>
#include <string>
#include <string_view>

namespace rangelens {

/// Decides whether a loader stands for the file or for its mask, from the names around it.
class LoaderBinding {
public:
    /// The variable, key or parameter that the expression being evaluated goes into.
    std::string_view filling;

    /// Notes that a variable was made from `code`, which may be a mask's path under a neutral name.
    void noteAssignment(const std::string& name, std::string_view code);
    /// Notes that a function of the user's got `code` for a parameter, so that a helper can open either file.
    void noteParameter(const std::string& name, std::string_view code);
    Source sourceFor(std::string_view argument) const;

private:
    bool mentionsMaskName(std::string_view code, bool onlyParameters) const;

    /// Each with whether it is a parameter.
    std::map<std::string, bool> maskNames_;
};

} // namespace rangelens
