# Built with the tests, but run by hand: see docs/performance.md.
add_executable(window_bench window_bench.cpp)
target_link_libraries(window_bench PRIVATE rangelens_ui Qt6::Test)
target_compile_definitions(window_bench PRIVATE RANGELENS_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/reference/data")

add_executable(library_bench library_bench.cpp)
target_link_libraries(library_bench PRIVATE rangelens_core nlohmann_json::nlohmann_json)

set_target_properties(window_bench library_bench PROPERTIES UNITY_BUILD OFF)
