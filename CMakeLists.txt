cmake_minimum_required(VERSION 3.24)
project(pfxrender VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Headless particle-effect renderer")

option(PFX_WERROR "Treat compiler warnings as errors" OFF)
find_package(Catch2 QUIET)
option(PFX_TESTS "Build the tests" ${Catch2_FOUND})
set(PFX_SANITIZE "" CACHE STRING "Value for -fsanitize, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of a file's compile time goes on library headers, so files are compiled in batches.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile several files at once")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16 CACHE STRING "How many; 0 for all of a target")

find_program(CCACHE ccache)
if(CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

find_package(PkgConfig REQUIRED)
include(scripts/cmake/layers.cmake)

# In dependency order: a layer may only use those before it.
set(PFX_LAYERS base image output assets scene loader importers world gas sim things gl render
               pipeline golden jobs editor cli vdb)
foreach(layer IN LISTS PFX_LAYERS)
  add_subdirectory(src/${layer})
endforeach()

include(scripts/cmake/install.cmake)

if(PFX_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
