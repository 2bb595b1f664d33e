set(command ${PROJECT_SOURCE_DIR}/examples/cli)

# The command's code but for its main, of which each fuzzer takes what it calls.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${command}/*.c)
list(FILTER sources EXCLUDE REGEX "/cli/(commands/)?[^/]*$")
add_library(fuzzed STATIC ${sources} ../support/answers.c)
target_include_directories(fuzzed PUBLIC ../support ${command})
target_link_libraries(fuzzed PUBLIC topoidx::static PkgConfig::COMMAND_LIBRARIES)

file(GLOB fuzzers CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${fuzzers})
  cmake_path(GET source STEM name)
  string(REPLACE fuzz_ "" parser ${name})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE fuzzed)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR} ${parser})
endforeach()
target_include_directories(fuzz_snapshot PRIVATE ${PROJECT_SOURCE_DIR}/lib)
