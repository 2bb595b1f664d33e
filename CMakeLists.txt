cmake_minimum_required(VERSION 4.4)

file(STRINGS include/topoidx.h version_lines REGEX "#define TOPOIDX_VERSION_[A-Z]+ ")
list(TRANSFORM version_lines REPLACE ".* " "")
list(JOIN version_lines "." version)

project(topoidx VERSION ${version} LANGUAGES C
        DESCRIPTION "CPU id translation and locality, the same on hwloc 1.x and 2.x")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(NOT (CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 16) AND
   NOT (CMAKE_C_COMPILER_ID STREQUAL Clang AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 22))
  message(FATAL_ERROR "libtopoidx needs GCC 16 or clang 22, and ${CMAKE_C_COMPILER} is "
                      "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}. Name another with CC.")
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla)

add_subdirectory(lib)

# As a subproject, this is only the library and needs only hwloc.
if(PROJECT_IS_TOP_LEVEL)
  option(TOPOIDX_BUILD_COMMAND "Build the topoidx command (needs jansson)" ON)
  option(BUILD_TESTING "Build the tests and benchmarks (needs cmocka)" ON)
  option(TOPOIDX_PEERS "Also test and measure against Slurm, Open MPI, MPICH and PMIx" OFF)
  add_subdirectory(examples)
  add_subdirectory(docs)
  add_subdirectory(pkgconfig)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
