# What `cmake --install` copies. No path is absolute, so the prefix can be chosen late and moved afterwards.
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME application)
install(TARGETS rangelens RUNTIME DESTINATION bin)
install(TARGETS rangelens-window RUNTIME DESTINATION libexec)
install(TARGETS rangelens_imgproc rangelens_imgcodecs LIBRARY DESTINATION lib/rangelens)
include(${CMAKE_CURRENT_LIST_DIR}/runtime.cmake)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/ DESTINATION share)
install(FILES resources/desktop/rangelens.desktop DESTINATION share/applications)
install(FILES resources/desktop/rangelens.xml DESTINATION share/mime/packages)
install(FILES resources/desktop/invalid.rangelens.RangeLens.metainfo.xml DESTINATION share/metainfo)
install(FILES resources/icons/rangelens.png DESTINATION share/icons/hicolor/256x256/apps)
install(FILES README.md CHANGELOG.md resources/package/copyright DESTINATION share/doc/rangelens)
install(DIRECTORY docs DESTINATION share/doc/rangelens)
install(DIRECTORY resources/lessons resources/samples DESTINATION share/rangelens)

# The helper ships as an archive, because pip builds a folder in place and cannot write to an installed one.
set(helper ${PROJECT_BINARY_DIR}/python-helper.tar)
file(GLOB helper_files CONFIGURE_DEPENDS
    resources/python/*.toml resources/python/*.md resources/python/rangelens/*.py resources/python/rangelens/py.typed)
add_custom_command(OUTPUT ${helper} DEPENDS ${helper_files}
    COMMAND ${CMAKE_COMMAND} -E tar cf ${helper} ${helper_files}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/resources VERBATIM)
add_custom_target(python_helper DEPENDS ${helper})
add_dependencies(rangelens python_helper)
install(FILES ${helper} DESTINATION share/rangelens)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS rangelens_core EXPORT RangeLensTargets ARCHIVE DESTINATION lib)
install(DIRECTORY core DESTINATION include/rangelens FILES_MATCHING PATTERN *.h PATTERN modules EXCLUDE)
install(EXPORT RangeLensTargets NAMESPACE RangeLens:: DESTINATION lib/cmake/RangeLens)
write_basic_package_version_file(RangeLensConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES resources/package/RangeLensConfig.cmake ${PROJECT_BINARY_DIR}/RangeLensConfigVersion.cmake
    DESTINATION lib/cmake/RangeLens)
install(FILES resources/package/copyright DESTINATION share/doc/librangelens-dev)
