cmake_minimum_required(VERSION 3.21)
project(door CXX)

if(NOT COMMAND add_entity_sources)
  # In a copy of this folder, configure with -DECC_SOURCE_DIR=<a checkout of ecc>.
  set(ECC_SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../.." CACHE PATH "A checkout of ecc")
  add_subdirectory("${ECC_SOURCE_DIR}" ecc)
endif()

add_executable(door main.cpp)
add_entity_sources(door Door.es Button.es Guard.es SleepyGuard.es)
