#pragma once

#include "core/io/input_file.h"
#include "core/program/trace.h"

/// What the loader of the stage `source` left in `file`, each as a sentence. Empty if nothing.
namespace rangelens {

std::string bitsLeftInFile(const Stage& source, const InputFile& file);
std::string pagesLeftInFile(const Stage& source, const InputFile& file);

} // namespace rangelens
