# Global, since what links the resources below needs Qt's targets too.
find_package(Qt6 6.4 REQUIRED GLOBAL COMPONENTS Widgets PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(rangelens_ui STATIC ${sources})
set_target_properties(rangelens_ui PROPERTIES AUTOMOC ON)
target_link_libraries(rangelens_ui
    PUBLIC rangelens_core Qt6::Widgets
    PRIVATE QCustomPlotQt6::QCustomPlotQt6)
set_source_files_properties(launch.cpp PROPERTIES COMPILE_DEFINITIONS RANGELENS_VERSION="${PROJECT_VERSION}")

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB embedded CONFIGURE_DEPENDS ${resources}/icons/* ${resources}/lessons/* ${resources}/samples/* ${resources}/*.qss)
qt_add_resources(rangelens_ui window PREFIX / BASE ${resources} FILES ${embedded})
