if(TOPOIDX_BUILD_COMMAND)
  add_subdirectory(cli)
endif()
