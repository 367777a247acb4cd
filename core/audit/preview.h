#pragma once

#include "core/array/mode.h"
#include "core/io/input_file.h"

namespace rangelens {

struct Preview {
    int width = 0;
    int height = 0;
    std::vector<Rgba> pixels;
};

/// The file as a picture of at most `side` pixels each way; a mask in label colours. Empty if it cannot be read.
Preview previewOf(const InputFile& file, Role role, int side);

} // namespace rangelens
