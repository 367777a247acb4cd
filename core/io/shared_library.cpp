#include "core/io/shared_library.h"

#include "core/array/error.h"

#include <array>

#include <dlfcn.h>

namespace rangelens {

void* functionIn(Codec codec, const char* name) {
    constexpr std::array libraries = {RANGELENS_TIFF_LIBRARY, RANGELENS_WEBP_LIBRARY, RANGELENS_ZIP_LIBRARY};
    const char* const library = libraries[static_cast<std::size_t>(codec)];
    void* const handle = ::dlopen(library, RTLD_LAZY);
    void* const function = handle != nullptr ? ::dlsym(handle, name) : nullptr;
    if (function == nullptr)
        throw Unsupported("this format needs {}, which could not be loaded; install it", library);
    return function;
}

} // namespace rangelens
