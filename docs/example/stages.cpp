// Prints each stage's range, and the findings with their fixes. Usage: stages FILE CODE
#include "core/findings/review.h"

#include <fmt/core.h>

int main(int argc, char** argv) {
    if (argc != 3) {
        fmt::print(stderr, "Usage: stages FILE CODE\n");
        return 2;
    }
    const rangelens::Review review({.code = argv[2]}, {.file = std::make_shared<rangelens::InputFile>(argv[1])}, {});

    for (std::size_t i = 0; i < review.trace.stages.size(); ++i) {
        if (const auto range = review.statistics[i].range())
            fmt::print("{}: {:.3g}..{:.3g}\n", review.trace.stages[i].title, range->low, range->high);
    }
    for (const rangelens::Finding& finding : review.findings)
        fmt::print("{}: {}\n", finding.id, finding.fix ? finding.fix->code : finding.message);
    if (review.trace.problem)
        fmt::print(stderr, "{}\n", review.trace.problem->describe());
    return review.trace.problem || rangelens::hasError(review.findings) ? 1 : 0;
}
