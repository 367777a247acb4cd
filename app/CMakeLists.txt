find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rangelens ${sources})
target_link_libraries(rangelens PRIVATE rangelens_core rangelens_ui CLI11::CLI11)
# CLI11 is a large header whose code runs once, so optimising it would only slow the build.
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS RANGELENS_VERSION="${PROJECT_VERSION}"
    COMPILE_OPTIONS -O0
    SKIP_UNITY_BUILD_INCLUSION ON)
