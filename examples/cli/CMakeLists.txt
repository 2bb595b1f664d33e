pkg_check_modules(COMMAND_LIBRARIES REQUIRED IMPORTED_TARGET smartcols jansson>=2.11)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(topoidx_command ${sources})
target_include_directories(topoidx_command PRIVATE .)
target_compile_definitions(topoidx_command PRIVATE _GNU_SOURCE)
target_link_libraries(topoidx_command PRIVATE topoidx::topoidx PkgConfig::COMMAND_LIBRARIES)

# The command finds its library wherever the prefix is moved.
file(RELATIVE_PATH library_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(topoidx_command PROPERTIES OUTPUT_NAME topoidx
                                                 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                                 INSTALL_RPATH "$ORIGIN/${library_folder}")
install(TARGETS topoidx_command)
install(FILES topoidx.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME topoidx)
