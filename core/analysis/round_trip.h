#pragma once

#include "core/program/engine.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rangelens {

enum class Verdict : std::uint8_t { Lossless, Reinterpreted, Lossy, Raises };
/// "lossless", "reinterpreted", "lossy" or "raises".
std::string_view nameOf(Verdict verdict);

/// The proof over every value that an 8- or 16-bit source could hold.
struct EveryValue {
    /// Ascending.
    std::vector<double> inputs;
    /// Per channel, what each input comes back as.
    std::vector<std::vector<double>> outputs;
    /// Per channel, how many inputs come back changed.
    std::vector<Index> changed;
};

struct RoundTrip {
    Trace trace;
    /// Empty if RangeLens could not run the program; the trace's problem says why.
    std::optional<Verdict> verdict;
    /// The file as opened, and what came back. Mode 1 counts as 0 and 255 in all figures.
    std::optional<Value> before;
    std::optional<Value> after;
    /// The absolute difference. Empty if the shapes differ, and then so are the next two figures.
    std::optional<Value> difference;
    std::optional<Index> changedValues;
    std::optional<double> maxError;
    std::optional<EveryValue> everyValue;
    /// Value in against value out, per channel, for a plot: of every possible value where there is a proof, else a
    /// bounded sample of the pairs that occur.
    std::vector<std::vector<Point>> transfer;

    /// The verdict in one plain sentence.
    std::string headline;
    /// What changed and why, and what the proof shows: a sentence or two each.
    std::vector<std::string> explanation;
    /// The stage that did the damage, if one can be named.
    std::optional<int> culprit;
};

/// The verdict on the result's last few steps alone. Empty if RangeLens could not run the program.
std::optional<Verdict> verdictOfLastSteps(Trace trace, int steps);

/// An empty program means `ToTensor(), ToPILImage()`; one that does not end in a PIL image gets `ToPILImage()` added.
RoundTrip checkRoundTrip(Program program, const Inputs& inputs, const std::stop_token& stop = {},
                         const Engine& engine = builtInEngine());

} // namespace rangelens
