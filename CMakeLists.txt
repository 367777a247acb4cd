cmake_minimum_required(VERSION 4.4)
project(RangeLens VERSION 0.1.0 DESCRIPTION "See what image preprocessing does to your values" LANGUAGES C CXX)

# Clang is for the fuzzers, and uses GCC's standard library.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("#include <version>\nstatic_assert(_GLIBCXX_RELEASE >= 16); int main() {}" HAVE_GCC_16)
if(NOT HAVE_GCC_16)
    unset(HAVE_GCC_16 CACHE)
    message(FATAL_ERROR "RangeLens needs GCC 16 or newer, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} "
        "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer compiler, and delete ${PROJECT_BINARY_DIR}.")
endif()

option(RANGELENS_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_COMPILE_WARNING_AS_ERROR ${RANGELENS_WARNINGS_AS_ERRORS})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A fused multiply-add rounds once where the Python libraries round twice.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wno-missing-field-initializers)

# Both only save time, so the build works without them.
find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD)
    add_link_options(-fuse-ld=mold)
endif()

# With CMAKE_UNITY_BUILD, each folder of a part compiles as one file, so the libraries' headers are parsed once for it.
function(rangelens_group_by_folder part)
    get_directory_property(targets DIRECTORY ${part} BUILDSYSTEM_TARGETS)
    set_property(TARGET ${targets} PROPERTY UNITY_BUILD_MODE GROUP)
    file(GLOB_RECURSE sources RELATIVE ${PROJECT_SOURCE_DIR} ${part}/*.cpp)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        string(REPLACE "/" "_" group ${folder})
        set_source_files_properties(${source} DIRECTORY ${part} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

option(BUILD_TESTING "Build the tests" ON)

foreach(part core ui app)
    add_subdirectory(${part})
    rangelens_group_by_folder(${part})
endforeach()
include(resources/package/install.cmake)
include(resources/package/debian.cmake)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
