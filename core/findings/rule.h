#pragma once

#include "core/findings/chain.h"
#include "core/findings/finding.h"
#include "core/program/editing/rewriter.h"
#include "core/program/run.h"

namespace rangelens {

/// A change that might repair a finding. It is offered only if it does.
struct Proposal {
    std::string summary;
    /// Empty where the code cannot be changed that way.
    Edits edits;
};

/// What a rule reports.
struct Suspicion {
    Severity severity = Severity::Error;
    /// The stage that shows the damage.
    const Link* link = nullptr;
    std::string message;
    /// The best first. Called only when fixes are wanted, while the chains are still alive.
    std::function<std::vector<Proposal>(const Rewriter&)> propose = {};
    std::optional<Array> affected = {};
    /// The step at fault, if it is not that of `link`, such as the one that raised.
    const Step* step = nullptr;
};

/// Everything that a rule may look at besides its chain.
struct Evidence {
    const Trace& trace;
    const Inputs& inputs;
    const Expectations& expectations;
    /// One per image that the program gives.
    const std::vector<Chain>& chains;
};

/// A program that has a rule's fault, and one that does the same job without it. The tests run both.
struct Example {
    enum class File : std::uint8_t {
        Photo,
        Grey,
        Transparent,
        Indexed,
        Sideways,
        Blank,
        Deep,
        Stack,
        Mask,
        DeepMask,
        PaletteMask,
        Pair
    };

    File file;
    std::string_view bad;
    std::string_view good;
    Expectations expectations = {};
};

struct Rule {
    enum class Topic : std::uint8_t { Scale, Values, Layout, Masks };

    std::string_view id;
    Topic topic;
    /// For the manual, as Markdown.
    std::string_view symptom;
    std::string_view cause;
    std::string_view fix;
    Example example;
    /// Which chains it is for. Empty for all.
    std::optional<Role> role;
    /// Reports the first place in the chain where it applies, from effects and values alone. It judges the final
    /// result, so it is silent about damage that a later step repairs.
    std::optional<Suspicion> (*check)(const Chain& chain, const Evidence& evidence);
    /// The findings that fold under this one if they come later in the same chain. "*" stands for all.
    std::vector<std::string_view> causes = {};
    /// It comes after the others, whichever step it points at.
    bool showsOnlyAtEnd = false;
    /// Asked where `check` found nothing: why it could not tell, as a sentence. Empty if it could.
    std::string (*whyUnchecked)(const Chain& chain, const Evidence& evidence) = nullptr;
};

/// Each is defined in the file of its name under rules/. At the same stage, the earlier in this list comes first.
const std::vector<Rule>& allRules();

} // namespace rangelens
