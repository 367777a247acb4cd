# Built with the tests, but run by hand: see docs/performance.md.
add_executable(window_bench window_bench.cpp)
target_link_libraries(window_bench PRIVATE rangelens_ui Qt6::Test)
