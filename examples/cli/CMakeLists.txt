pkg_check_modules(COMMAND_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.11)

# Each file commands/NAME.c defines NAME_command.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/commands commands/*.c)
list(TRANSFORM commands REPLACE "(.+)\\.c" "COMMAND(\\1)")
list(JOIN commands "\n" commands)
file(CONFIGURE OUTPUT command_list.h CONTENT "${commands}\n")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(topoidx_command ${sources})
target_include_directories(topoidx_command PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(topoidx_command PRIVATE _GNU_SOURCE)
# Loading one more shared library would take a tenth of a command's time.
target_link_libraries(topoidx_command PRIVATE topoidx::static PkgConfig::COMMAND_LIBRARIES)

# It finds hwloc as the library does. To leave room for another RPATH when installing, CMake would
# end the first with an empty entry, and the command would load libraries from the current folder.
get_target_property(hwloc_folders topoidx INSTALL_RPATH)
set_target_properties(topoidx_command PROPERTIES OUTPUT_NAME topoidx RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                                 BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${hwloc_folders}")
install(TARGETS topoidx_command)
install(FILES topoidx.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME topoidx)
