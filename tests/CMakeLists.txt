find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(nlohmann_json REQUIRED)

# Those that need neither the window nor the commands. They have the label `core`.
add_custom_target(core_tests)

# Builds one Qt Test program. tests/io/png_test.cpp becomes the target and the test io_png_test.
function(rangelens_add_test file)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/tests OUTPUT_VARIABLE name)
    cmake_path(REMOVE_EXTENSION name)
    string(REPLACE "/" "_" name ${name})

    add_executable(${name} ${file})
    set_target_properties(${name} PROPERTIES AUTOMOC ON UNITY_BUILD OFF)
    target_link_libraries(${name} PRIVATE RangeLens::core Qt6::Test ${ARGN})
    target_compile_definitions(${name} PRIVATE
        RANGELENS_BINARY="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/rangelens"
        RANGELENS_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/reference/data")
    # Tests spend their time in the libraries, and compile in half the time like this.
    target_compile_options(${name} PRIVATE -O0)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QTEST_DISABLE_STACK_DUMP=1" TIMEOUT 300)
    if(name MATCHES "^(app|docs)_")
        add_dependencies(${name} rangelens)
    elseif(NOT name MATCHES "^ui_")
        add_dependencies(core_tests ${name})
        set_tests_properties(${name} PROPERTIES LABELS core)
    endif()
endfunction()

file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(FILTER tests EXCLUDE REGEX "^(fuzz|ui)/")
foreach(test IN LISTS tests)
    rangelens_add_test(${test} nlohmann_json::nlohmann_json)
endforeach()

add_subdirectory(fuzz)
add_subdirectory(ui)
add_subdirectory(bench)

add_executable(screenshots EXCLUDE_FROM_ALL docs/screenshots.cpp)
set_target_properties(screenshots PROPERTIES UNITY_BUILD OFF)
target_link_libraries(screenshots PRIVATE rangelens_ui Qt6::Test)
target_compile_definitions(screenshots PRIVATE RANGELENS_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/reference/data")
