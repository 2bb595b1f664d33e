file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(bench ${sources})
target_include_directories(bench PRIVATE ../support)
target_link_libraries(bench PRIVATE topoidx::topoidx PkgConfig::TOPOIDX_HWLOC ${OPEN_PAL} Threads::Threads)
# Both sides are called through the PLT, as programs do by default. With -fno-plt, a call that does
# nothing takes five cycles in one run and seven in the next, which swamps the shortest rows.
target_compile_options(bench PRIVATE -falign-functions=64)

add_test(NAME bench_answers COMMAND bench check)
