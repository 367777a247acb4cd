#pragma once

#include "core/io/input_file.h"
#include "core/program/run.h"

namespace rangelens {

struct RoleGuess {
    Role role = Role::Image;
    /// It could well be the other, as a drawing in flat colours could.
    bool isInDoubt = false;
};

/// Whether the file looks like a picture or like class labels, from a sample of its pixels and from its name. An
/// unreadable file counts as an image.
RoleGuess guessRole(const InputFile& file, std::string_view entry = {});

/// Sets the role of `inputs.file` to the guess.
void guessRoleOf(Inputs& inputs);

} // namespace rangelens
