# GCC 16's programs need a newer C++ runtime than Debian 12 has, so the application brings its own. It has a folder to
# itself, since lib/rangelens is on the run path of other people's programs too.
foreach(library libstdc++.so.6 libgcc_s.so.1)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${library}
        OUTPUT_VARIABLE original OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(stripped ${PROJECT_BINARY_DIR}/runtime/${library})
    add_custom_command(OUTPUT ${stripped} DEPENDS ${original} VERBATIM
        COMMAND ${CMAKE_STRIP} --strip-unneeded --remove-section=.comment -o ${stripped} ${original})
    list(APPEND runtime ${stripped})
endforeach()
add_custom_target(private_runtime DEPENDS ${runtime})
add_dependencies(rangelens private_runtime)
install(FILES ${runtime} DESTINATION lib/rangelens/runtime)
set_target_properties(rangelens rangelens-window PROPERTIES INSTALL_RPATH $ORIGIN/../lib/rangelens/runtime)
set_target_properties(rangelens_imgproc rangelens_imgcodecs PROPERTIES INSTALL_RPATH $ORIGIN/runtime)
