# CPack runs this. dpkg-shlibdeps does not see the libraries that are loaded on first use, so their packages are added.
foreach(library IN LISTS CPACK_RANGELENS_LOADED_LIBRARIES)
    file(REAL_PATH ${library} library)
    execute_process(COMMAND dpkg-query --search ${library} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:]+" package "${owner}")
    string(APPEND CPACK_DEBIAN_APPLICATION_PACKAGE_DEPENDS ", ${package}")
endforeach()
