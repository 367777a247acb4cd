#pragma once

#include "core/io/input_file.h"

namespace rangelens {

/// Whether the file looks like a picture or like class labels, from a sample of its pixels and from its name. An
/// unreadable file counts as an image.
Role guessRole(const InputFile& file, std::string_view entry = {});

} // namespace rangelens
