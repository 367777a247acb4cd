# The Debian packages that `cpack` makes: one for each component of install.cmake.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "RangeLens <rangelens@rangelens.invalid>")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_APPLICATION_PACKAGE_NAME rangelens)
set(CPACK_DEBIAN_APPLICATION_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_APPLICATION_DESCRIPTION
"RangeLens runs torchvision, Pillow, NumPy and cv2 preprocessing code without
Python, and shows every step with histograms and dtype and range badges. It
names the line that damages an image or a mask, and offers a fix.")
set(CPACK_DEBIAN_APPLICATION_PACKAGE_SHLIBDEPS ON)
# Qt's X11 and offscreen platforms come with its GUI library, and Wayland's does not.
set(CPACK_DEBIAN_APPLICATION_PACKAGE_DEPENDS "fonts-dejavu-core, hicolor-icon-theme")
set(CPACK_DEBIAN_APPLICATION_PACKAGE_RECOMMENDS qt6-wayland)

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME librangelens-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION
"This package holds the static library, the headers and the CMake package with
which a C++ program runs and diagnoses preprocessing code.")
string(JOIN ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
    "rangelens (= ${PROJECT_VERSION})" libdeflate-dev libfmt-dev libgif-dev libjpeg-dev libpng-dev libtbb-dev
    libtiff-dev libwebp-dev libzip-dev zlib1g-dev)

include(CPack)
