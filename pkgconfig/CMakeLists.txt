include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/topoidx)
set(pc_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# A program's own CMake may be too old for header sets, so the folder is named as well.
set(headers FILE_SET HEADERS INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS topoidx EXPORT topoidx-targets ${headers})
install(TARGETS topoidx_static EXPORT topoidx-static-targets ${headers})
install(EXPORT topoidx-targets NAMESPACE topoidx:: DESTINATION ${package_folder})
install(EXPORT topoidx-static-targets NAMESPACE topoidx:: DESTINATION ${package_folder})

# Every path is relative to the file that holds it, so that the prefix can be moved.
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH prefix_to_lib ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH prefix_to_include ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
configure_file(topoidx.pc.in topoidx.pc @ONLY)
configure_file(topoidx-config.cmake.in topoidx-config.cmake @ONLY)
write_basic_package_version_file(topoidx-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/topoidx.pc DESTINATION ${pc_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/topoidx-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/topoidx-config-version.cmake DESTINATION ${package_folder})

if(TOPOIDX_BUILD_COMMAND)
  configure_file(topoidx.service.in topoidx.service @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/topoidx.service DESTINATION lib/systemd/system)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_NAME libtopoidx)
set(CPACK_PACKAGE_CONTACT "The libtopoidx maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libhwloc-dev) # for topoidx.pc and <topoidx/hwloc.h>
include(CPack)
