find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rangelens ${sources})
target_link_libraries(rangelens PRIVATE rangelens_core rangelens_ui CLI11::CLI11)
# CLI11 is a large header whose code runs once, so optimising it would only slow the build.
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS RANGELENS_VERSION="${PROJECT_VERSION}"
    COMPILE_OPTIONS -O0
    SKIP_UNITY_BUILD_INCLUSION ON)

# The manual page and the completions come from the program's own help, so they cannot drift from it.
set(from_help ${PROJECT_SOURCE_DIR}/resources/desktop/from-help)
set_target_properties(rangelens PROPERTIES LINK_DEPENDS "${from_help};${from_help}.awk")
add_custom_command(TARGET rangelens POST_BUILD
    COMMAND ${from_help} $<TARGET_FILE:rangelens> ${PROJECT_BINARY_DIR}/share VERBATIM)
