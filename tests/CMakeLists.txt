pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_package(Threads REQUIRED)

get_filename_component(beside_checkout ${PROJECT_SOURCE_DIR}/../shared ABSOLUTE)
set(TOPOIDX_SHARED_DATA ${beside_checkout} CACHE PATH "Folder with recorded machines, if there is one")
set(TOPOIDX_CONDA ${PROJECT_SOURCE_DIR}/build/conda CACHE PATH "Folder with the peers from conda-forge")

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wno-unused-parameter) # cmocka's state

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${sources} differential/reference.c)
target_include_directories(test_support PUBLIC support ../include)
target_compile_definitions(test_support PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
                                                SHARED_FOLDER="${TOPOIDX_SHARED_DATA}")
target_link_libraries(test_support PUBLIC PkgConfig::CMOCKA PkgConfig::TOPOIDX_HWLOC Threads::Threads)

function(add_c_test source library)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support ${library} ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "HWLOC_HIDE_ERRORS=2;TOPOIDX_SNAPSHOT=")
endfunction()

# A script exits with 77, and says why, when it has nothing to work on.
function(add_script_test script)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND ${script})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
                       ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR};SHARED=${TOPOIDX_SHARED_DATA};CONDA=${TOPOIDX_CONDA}")
endfunction()

file(GLOB tests CONFIGURE_DEPENDS unit/test_*.c differential/test_*.c)
list(FILTER tests EXCLUDE REGEX "/test_(snapshot|against_runtimes)\\.c$")
foreach(test ${tests} reliability/test_threads.c)
  add_c_test(${test} topoidx::topoidx)
endforeach()

add_executable(print_answers differential/print_answers.c)
target_link_libraries(print_answers PRIVATE topoidx::topoidx)

# These two reach inside the library: for the places of tables, and for its calls to malloc.
add_c_test(unit/test_snapshot.c topoidx::static)
target_include_directories(test_snapshot PRIVATE ../lib)
add_c_test(reliability/test_allocations.c topoidx::static)
target_link_options(test_allocations PRIVATE
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strndup,--wrap=free)

# Sanitizers replace malloc, reserve terabytes and keep libraries loaded.
if(NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
  add_c_test(reliability/test_long_life.c topoidx::topoidx)
  # Blocks in malloc's per-thread cache would count as in use.
  set_property(TEST test_long_life APPEND PROPERTY ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
  add_executable(dlopen reliability/dlopen.c)
  target_include_directories(dlopen PRIVATE ../include)
  target_link_libraries(dlopen PRIVATE ${CMAKE_DL_LIBS})
  add_test(NAME dlopen COMMAND dlopen $<TARGET_FILE:topoidx>)
endif()

function(add_script_tests)
  file(GLOB scripts CONFIGURE_DEPENDS ${ARGN})
  foreach(script ${scripts})
    add_script_test(${script})
  endforeach()
endfunction()

add_script_tests(command/*.sh)

if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
  add_subdirectory(fuzz)
endif()

if(TOPOIDX_PEERS)
  pkg_check_modules(PMIX REQUIRED IMPORTED_TARGET pmix)
  find_library(OPEN_PAL NAMES libopen-pal.so.40 REQUIRED)
  add_c_test(differential/test_against_runtimes.c topoidx::topoidx PkgConfig::PMIX ${OPEN_PAL})
  add_subdirectory(bench)

  file(GLOB parts CONFIGURE_DEPENDS integration/*.cmake)
  foreach(part ${parts})
    include(${part})
  endforeach()
  foreach(mpi ompi-c mpich)
    add_executable(split_type_${mpi} integration/split_type.c)
    target_link_libraries(split_type_${mpi} PRIVATE PkgConfig::${mpi})
  endforeach()
  add_script_tests(differential/slurmd_*.sh integration/*.sh packaging/*.sh)
endif()
