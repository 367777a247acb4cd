#pragma once

#include "app/options.h"
#include "core/findings/finding.h"
#include "core/program/run.h"

#include <string_view>

namespace rangelens {

constexpr int exitFine = 0;
/// The code raises or does damage.
constexpr int exitFaulty = 1;
/// There is no answer. Commands say so by throwing a Refusal.
constexpr int exitRefused = 2;

int inspectCommand(const Options& options);
int roundTripCommand(const Options& options);
int auditCommand(const Options& options);
int windowCommand(const Options& options, int argc, char** argv);

// What they share.

Program programFrom(const Options& options);
/// The least that gives `exitFaulty`.
Severity failingSeverity(const Options& options);
/// Empty to guess.
std::optional<Role> roleFrom(const Options& options);
/// All but the file itself. It reads nothing.
Inputs choicesFrom(const Options& options);
Inputs inputsFrom(const Options& options);

/// Throws FileError if `output` is one of the files that the command reads, by any name.
void checkIsNoInput(const std::string& output, const Options& options);
/// Throws Refusal if the program stopped for any reason but an exception that Python would raise.
void checkWasAnswered(const Trace& trace);
/// Throws FileError if standard output does not take it, as on a full disk.
void printReport(std::string_view report);

} // namespace rangelens
