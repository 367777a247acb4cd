#pragma once

#include "core/array/error.h"
#include "core/program/run.h"

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace rangelens {

/// A loader's argument is none of the chosen files.
struct NoFile : Refusal {
    using Refusal::Refusal;
};

/// Decides which of the chosen files a loader opens. `path` and `mask_path` open their own. Each other argument stands
/// for one file, and the names around it say which.
class LoaderBinding {
public:
    /// By source, the identity of the argument that stands for it.
    using Claims = std::map<Source, std::size_t>;

    LoaderBinding(const Inputs& inputs, Claims claims) : inputs_(&inputs), claims_(std::move(claims)) {}

    /// None if it is not the path of a chosen file.
    Source fileNamedBy(const Object& argument) const;
    /// Throws NoFile. `code` is the argument as it is written.
    Source bind(const Object& argument, std::string_view code, Span place);
    void claimByName(Source source);
    /// For an argument that turned out to be another kind of file.
    void release(Source source) { claims_.erase(source); }
    void noteWritten(const Object& argument);
    /// The claims with which a second run would do better, after one that ended in `problem`.
    std::optional<Claims> betterClaims(const std::optional<Problem>& problem) const;

    /// The variable, key or parameter that the expression being evaluated goes into.
    std::string_view filling;

    /// Notes that a variable was made from `code`, which may be a mask's path under a neutral name.
    void noteAssignment(const std::string& name, std::string_view code);
    /// Notes that a function of the user's got `code` for a parameter, so that a helper can open either file.
    void noteParameter(const std::string& name, std::string_view code);

private:
    /// The claim of `path` or `mask_path` itself.
    static constexpr std::size_t byName = 0;

    Source sourceFor(std::string_view argument) const;
    bool mentionsMaskName(std::string_view code, bool onlyParameters) const;

    struct Refused {
        Span place;
        Source source;
        std::size_t identity;
    };

    const Inputs* inputs_;
    Claims claims_;
    bool wasOverruled_ = false;
    std::vector<Refused> refused_;
    std::set<std::size_t> written_;
    /// Each with whether it is a parameter.
    std::map<std::string, bool> maskNames_;
};

} // namespace rangelens
