pkg_check_modules(COMMAND_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL smartcols jansson>=2.11)

# Each file commands/NAME.c defines NAME_command.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/commands commands/*.c)
list(TRANSFORM commands REPLACE "(.+)\\.c" "COMMAND(\\1)")
list(JOIN commands "\n" commands)
file(CONFIGURE OUTPUT command_list.h CONTENT "${commands}\n")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(command_objects OBJECT ${sources})
target_include_directories(command_objects PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(command_objects PRIVATE _GNU_SOURCE)
target_link_libraries(command_objects PUBLIC topoidx::topoidx PkgConfig::COMMAND_LIBRARIES)

# It is linked twice. To leave room for another RPATH, CMake would end the first with an empty entry,
# and the command would then load libraries from the current folder.
foreach(command topoidx_command installed_command)
  add_executable(${command})
  target_link_libraries(${command} PRIVATE command_objects)
  set_target_properties(${command} PROPERTIES OUTPUT_NAME topoidx)
endforeach()
set_target_properties(topoidx_command PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The installed one finds its library wherever the prefix is moved.
file(RELATIVE_PATH library_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(installed_command PROPERTIES BUILD_WITH_INSTALL_RPATH ON
                                                   INSTALL_RPATH "$ORIGIN/${library_folder}")
install(TARGETS installed_command)
install(FILES topoidx.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME topoidx)
