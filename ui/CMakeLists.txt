find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(rangelens_ui STATIC ${sources})
set_target_properties(rangelens_ui PROPERTIES AUTOMOC ON)
target_link_libraries(rangelens_ui PUBLIC rangelens_core Qt6::Widgets)
