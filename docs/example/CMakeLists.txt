cmake_minimum_required(VERSION 3.25)
project(Example LANGUAGES CXX)

find_package(RangeLens 0.1 REQUIRED)
add_executable(stages stages.cpp)
target_link_libraries(stages PRIVATE RangeLens::core)
