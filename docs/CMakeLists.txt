find_program(LOWDOWN lowdown)
if(NOT LOWDOWN)
  message(STATUS "lowdown was not found, so there will be no man pages")
  return()
endif()

foreach(section 1 3)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/topoidx.${section}.md)
  add_custom_command(OUTPUT topoidx.${section} DEPENDS ${source} VERBATIM
                     COMMAND ${LOWDOWN} -s -Tman --out-no-smarty -M title=topoidx -M section=${section}
                             -M "source=libtopoidx ${PROJECT_VERSION}" -o topoidx.${section} ${source})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/topoidx.${section}
          DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
endforeach()
add_custom_target(man_pages ALL DEPENDS topoidx.1 topoidx.3)

# Each function's name leads to the one reference page.
file(STRINGS ../lib/topoidx.map functions REGEX "topoidx_")
file(CONFIGURE OUTPUT alias.3 CONTENT ".so man3/topoidx.3\n")
foreach(function ${functions} topoidx_open_hwloc)
  string(REGEX MATCH "[a-z_]+" function "${function}")
  if(function)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/alias.3 DESTINATION ${CMAKE_INSTALL_MANDIR}/man3
            RENAME ${function}.3)
  endif()
endforeach()
