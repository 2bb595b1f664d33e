set(command ${PROJECT_SOURCE_DIR}/examples/cli)

foreach(parser sets strings snapshot synthetic gres_conf nvidia_smi)
  add_executable(fuzz_${parser} fuzz_${parser}.c)
  target_include_directories(fuzz_${parser} PRIVATE ../support ${command})
  target_link_libraries(fuzz_${parser} PRIVATE topoidx::static)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
  add_test(NAME fuzz_${parser} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR} ${parser})
endforeach()

target_sources(fuzz_snapshot PRIVATE ../support/answers.c)
target_sources(fuzz_gres_conf PRIVATE ${command}/gres/conf.c ${command}/gres/hostlist.c)
target_sources(fuzz_nvidia_smi PRIVATE ${command}/gres/nvidia_smi.c)
