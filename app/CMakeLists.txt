find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "window\\.cpp$")
add_library(rangelens_commands OBJECT ${sources})
target_link_libraries(rangelens_commands PUBLIC rangelens_core PRIVATE CLI11::CLI11)

add_executable(rangelens start_window.cpp)
target_link_libraries(rangelens PRIVATE rangelens_commands)
add_executable(rangelens-window window.cpp)
target_link_libraries(rangelens-window PRIVATE rangelens_commands rangelens_ui)
set_target_properties(rangelens-window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
add_dependencies(rangelens rangelens-window)

# CLI11 is a large header whose code runs once, so full optimisation would only slow the build. At -O0, the linker
# would give the whole program this file's slow copies of the standard library's templates.
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS RANGELENS_VERSION="${PROJECT_VERSION}"
    COMPILE_OPTIONS -O1
    SKIP_UNITY_BUILD_INCLUSION ON)

# The manual page and the completions come from the program's own help, so they cannot drift from it.
set(from_help ${PROJECT_SOURCE_DIR}/resources/desktop/from-help)
set_target_properties(rangelens PROPERTIES LINK_DEPENDS "${from_help};${from_help}.awk")
add_custom_command(TARGET rangelens POST_BUILD
    COMMAND ${from_help} $<TARGET_FILE:rangelens> ${PROJECT_BINARY_DIR}/share VERBATIM)
