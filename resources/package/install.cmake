# What `cmake --install` copies. No path is absolute, so the prefix can be chosen late and moved afterwards.
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME application)
install(TARGETS rangelens RUNTIME DESTINATION bin)
install(TARGETS rangelens_imgproc rangelens_imgcodecs LIBRARY DESTINATION lib/rangelens)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/ DESTINATION share)
install(FILES resources/desktop/rangelens.desktop DESTINATION share/applications)
install(FILES resources/desktop/rangelens.xml DESTINATION share/mime/packages)
install(FILES resources/desktop/invalid.rangelens.RangeLens.metainfo.xml DESTINATION share/metainfo)
install(FILES resources/icons/rangelens.png DESTINATION share/icons/hicolor/256x256/apps)
install(FILES README.md CHANGELOG.md resources/package/copyright DESTINATION share/doc/rangelens)
install(DIRECTORY docs DESTINATION share/doc/rangelens)
install(DIRECTORY resources/lessons resources/samples DESTINATION share/rangelens)
# A pip install from the clone, or a run, may have left its own files there.
install(DIRECTORY resources/python DESTINATION share/rangelens OPTIONAL
    REGEX "/(__pycache__|build|dist|[^/]*\\.egg-info|\\.[^/]*)$" EXCLUDE)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS rangelens_core EXPORT RangeLensTargets ARCHIVE DESTINATION lib)
install(DIRECTORY core DESTINATION include/rangelens FILES_MATCHING PATTERN *.h PATTERN modules EXCLUDE)
install(EXPORT RangeLensTargets NAMESPACE RangeLens:: DESTINATION lib/cmake/RangeLens)
write_basic_package_version_file(RangeLensConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES resources/package/RangeLensConfig.cmake ${PROJECT_BINARY_DIR}/RangeLensConfigVersion.cmake
    DESTINATION lib/cmake/RangeLens)
install(FILES resources/package/copyright DESTINATION share/doc/librangelens-dev)
