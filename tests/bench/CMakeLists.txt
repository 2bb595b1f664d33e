file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(bench ${sources})
target_include_directories(bench PRIVATE ../support)
target_link_libraries(bench PRIVATE topoidx::topoidx PkgConfig::TOPOIDX_HWLOC ${OPEN_PAL} Threads::Threads)
# Both sides are called through the GOT, and no loop gains or loses by where it happens to lie.
target_compile_options(bench PRIVATE -fno-plt -falign-functions=64 -falign-loops=64)

add_test(NAME bench_answers COMMAND bench check)
