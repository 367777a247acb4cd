find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(JPEG REQUIRED)
find_package(ZLIB REQUIRED)
find_library(DEFLATE_LIBRARY deflate REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(rangelens_core STATIC ${sources})
add_library(RangeLens::core ALIAS rangelens_core)
target_include_directories(rangelens_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(rangelens_core
    PUBLIC fmt::fmt
    PRIVATE TBB::tbb nlohmann_json::nlohmann_json JPEG::JPEG ZLIB::ZLIB ${DEFLATE_LIBRARY})
# At -O2, GCC vectorises only loops that need no remainder, and none that round or compare floats.
target_compile_options(rangelens_core PRIVATE
    -fno-math-errno -fno-trapping-math $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
