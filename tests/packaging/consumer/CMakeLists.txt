# A program's project: it takes libtopoidx from the git URL in TOPOIDX_URL, or from where it is installed.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(TOPOIDX_URL)
  include(FetchContent)
  FetchContent_Declare(topoidx GIT_REPOSITORY ${TOPOIDX_URL} GIT_TAG main)
  FetchContent_MakeAvailable(topoidx)
else()
  find_package(topoidx 1.0 REQUIRED)
  add_executable(static_job main_job.c)
  target_link_libraries(static_job PRIVATE topoidx::static)
endif()

add_executable(main_job main_job.c)
target_link_libraries(main_job PRIVATE topoidx::topoidx)
