#pragma once

#include <cstdint>

namespace rangelens {

enum class Codec : std::uint8_t { Tiff, Webp, Zip };

/// The address of a function in a library that is loaded on first use, because linking it would slow down every start
/// of the program. Throws Unsupported if it is not installed.
void* functionIn(Codec codec, const char* name);

} // namespace rangelens

/// The function, with the type that its header declares.
#define RANGELENS_FUNCTION_IN(library, name)                                                                           \
    ([] {                                                                                                              \
        static const auto resolved = reinterpret_cast<decltype(&(name))>(rangelens::functionIn(library, #name));       \
        return resolved;                                                                                               \
    }())
