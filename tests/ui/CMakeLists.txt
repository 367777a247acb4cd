file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
foreach(test IN LISTS tests)
    rangelens_add_test(${test} rangelens_ui)
endforeach()
