find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED)
# Used from its headers alone, so that the commands need not load it.
find_package(tomlplusplus REQUIRED)
foreach(codec GIF JPEG PNG ZLIB)
    find_package(${codec} REQUIRED)
endforeach()
find_package(TIFF 4.5 REQUIRED)
# Debian ships no working CMake package for these.
foreach(codec deflate webp webpdemux zip)
    find_library(${codec}_LIBRARY ${codec} REQUIRED)
    list(APPEND codecs ${${codec}_LIBRARY})
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/ops/cv2/modules/")
add_library(rangelens_core STATIC ${sources})
add_library(RangeLens::core ALIAS rangelens_core)
set_target_properties(rangelens_core PROPERTIES EXPORT_NAME core)
target_compile_features(rangelens_core INTERFACE $<INSTALL_INTERFACE:cxx_std_23>)
target_include_directories(rangelens_core
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/rangelens>)
target_link_libraries(rangelens_core
    PUBLIC fmt::fmt
    PRIVATE TBB::tbb $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ${CMAKE_DL_LIBS}
    PRIVATE GIF::GIF JPEG::JPEG PNG::PNG TIFF::TIFF ZLIB::ZLIB ${codecs})
# At -O2, GCC vectorises only loops that need no remainder, and none that round or compare floats.
target_compile_options(rangelens_core PRIVATE
    -fno-semantic-interposition -fno-math-errno -fno-trapping-math $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)

# OpenCV is slow to load, so only these modules link to it, and they are loaded on first use. Debian's packages for its
# single parts come without a CMake package.
find_path(OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_core_LIBRARY opencv_core REQUIRED)
foreach(part imgproc imgcodecs)
    find_library(OPENCV_${part}_LIBRARY opencv_${part} REQUIRED)
    add_library(rangelens_${part} MODULE ops/cv2/modules/${part}.cpp)
    set_target_properties(rangelens_${part} PROPERTIES
        PREFIX "" OUTPUT_NAME opencv_${part} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/rangelens)
    target_include_directories(rangelens_${part} PRIVATE ${PROJECT_SOURCE_DIR})
    target_include_directories(rangelens_${part} SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
    target_link_libraries(rangelens_${part} PRIVATE ${OPENCV_${part}_LIBRARY} ${OPENCV_core_LIBRARY})
    add_dependencies(rangelens_core rangelens_${part})
endforeach()
# How a program that links to the installed library finds those modules.
target_link_options(rangelens_core INTERFACE "$<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/lib/rangelens>")
