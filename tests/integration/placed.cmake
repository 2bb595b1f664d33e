find_package(OpenMP REQUIRED COMPONENTS C)
add_executable(placed integration/placed.c)
target_link_libraries(placed PRIVATE OpenMP::OpenMP_C)
