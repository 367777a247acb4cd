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

# These are loaded when a file first needs them, by the name that the linker would have recorded. Linking them would
# slow down every start of the program.
find_package(TIFF 4.5 REQUIRED)
foreach(format_and_library IN ITEMS "TIFF;tiff" "GIF;gif" "WEBP;webpdemux" "ZIP;zip")
    list(POP_FRONT format_and_library format library)
    find_library(${format}_SHARED_LIBRARY ${library} REQUIRED)
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${${format}_SHARED_LIBRARY}
        OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "SONAME +([^\n]+)" soname "${headers}")
    set_property(SOURCE io/shared_library.cpp APPEND PROPERTY
        COMPILE_DEFINITIONS RANGELENS_${format}_LIBRARY="${CMAKE_MATCH_1}")
endforeach()
