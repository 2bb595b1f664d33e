pkg_check_modules(TOPOIDX_HWLOC REQUIRED IMPORTED_TARGET GLOBAL hwloc>=1.11)

file(GLOB sources CONFIGURE_DEPENDS */*.c)
file(GLOB headers CONFIGURE_DEPENDS */*.h)
set(stamp_script ${CMAKE_CURRENT_SOURCE_DIR}/index/stamp.cmake)
add_custom_command(OUTPUT stamp.c DEPENDS ${sources} ${headers} ${stamp_script} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DSOURCES=${CMAKE_CURRENT_SOURCE_DIR} -DOUTPUT=stamp.c
                           -P ${stamp_script})

add_library(topoidx_objects OBJECT ${sources} stamp.c)
set_target_properties(topoidx_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(topoidx_objects PRIVATE . ../include)
target_compile_definitions(topoidx_objects PRIVATE _GNU_SOURCE)
# Lets one public function inline another, and starts each hot one on a cache line of its own.
target_compile_options(topoidx_objects PRIVATE -fno-semantic-interposition -falign-functions=64)
target_link_libraries(topoidx_objects PRIVATE PkgConfig::TOPOIDX_HWLOC)

add_library(topoidx SHARED $<TARGET_OBJECTS:topoidx_objects>)
add_library(topoidx_static STATIC $<TARGET_OBJECTS:topoidx_objects>)
add_library(topoidx::topoidx ALIAS topoidx)
add_library(topoidx::static ALIAS topoidx_static)

foreach(library topoidx topoidx_static)
  target_sources(${library} INTERFACE FILE_SET HEADERS BASE_DIRS ../include
                                      FILES ../include/topoidx.h ../include/topoidx/hwloc.h)
  target_link_libraries(${library} PRIVATE PkgConfig::TOPOIDX_HWLOC ${CMAKE_DL_LIBS})
endforeach()

# An hwloc outside the system's folders is found by the same RPATH before and after installing.
set(hwloc_folders ${TOPOIDX_HWLOC_LIBRARY_DIRS})
list(REMOVE_ITEM hwloc_folders ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
set_target_properties(topoidx PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${hwloc_folders}")

set(version_script ${CMAKE_CURRENT_SOURCE_DIR}/topoidx.map)
set_target_properties(topoidx PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                                         LINK_DEPENDS ${version_script}
                                         LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(topoidx PRIVATE LINKER:--version-script=${version_script} LINKER:-Bsymbolic-functions)
set_target_properties(topoidx_static PROPERTIES OUTPUT_NAME topoidx EXPORT_NAME static
                                                ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(topoidx_static PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
