find_package(ZLIB REQUIRED)

add_library(fuzz_targets STATIC
    calls.cpp file_targets.cpp harness.cpp program_targets.cpp recording_target.cpp wrapping.cpp)
target_link_libraries(fuzz_targets PUBLIC RangeLens::core PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_compile_definitions(fuzz_targets PRIVATE RANGELENS_SOURCE="${PROJECT_SOURCE_DIR}")
target_compile_options(fuzz_targets PRIVATE -O0)
set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(sources fuzz_targets SOURCES)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP tests_fuzz)

# Only clang has libFuzzer's main. Elsewhere this is compiled all the same, so that it keeps compiling.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzzer fuzzer.cpp)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
    # The harness's own branches would only distract the search.
    target_compile_options(fuzz_targets PRIVATE -fno-sanitize=fuzzer-no-link)
else()
    add_library(fuzzer OBJECT fuzzer.cpp)
endif()
set_target_properties(fuzzer PROPERTIES UNITY_BUILD OFF)
target_link_libraries(fuzzer PRIVATE fuzz_targets)

rangelens_add_test(inputs_test.cpp fuzz_targets)
rangelens_add_test(operations_test.cpp fuzz_targets)
