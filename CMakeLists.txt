cmake_minimum_required(VERSION 3.21)
project(ecc VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "A compiler and runtime for game entities written as code that waits")

option(ECC_BUILD_TESTS "Build the tests and the examples" ${PROJECT_IS_TOP_LEVEL})
option(ECC_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(ECC_WERROR "Treat C++ warnings in ecc's own code as errors" OFF)
set(ECC_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# `ecc run` finds the runtime in ../lib and ../include, so the build tree is laid out like an installation.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")

set(ECC_SANITIZER_FLAGS "")
if(ECC_SANITIZE)
  set(ECC_SANITIZER_FLAGS -fsanitize=${ECC_SANITIZE} -fno-sanitize-recover=all -g)
  add_compile_options(${ECC_SANITIZER_FLAGS})
  add_link_options(${ECC_SANITIZER_FLAGS})
endif()

function(ecc_enable_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${ECC_WERROR}>:-Werror>)
endfunction()

include(cmake/AddEntitySources.cmake)
add_subdirectory(ecc)
add_subdirectory(runtime)

if(ECC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(examples/door)
  add_subdirectory(test)
endif()
if(ECC_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
