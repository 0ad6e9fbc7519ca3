cmake_minimum_required(VERSION 3.21)
project(door CXX)

# A copy of this folder uses an installed ecc, or the checkout that -DECC_SOURCE_DIR names.
if(NOT ECC_SOURCE_DIR AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/../../grammar/EsParser.g4")
  set(ECC_SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../..")
endif()
if(NOT COMMAND add_entity_sources AND ECC_SOURCE_DIR)
  add_subdirectory("${ECC_SOURCE_DIR}" ecc)
elseif(NOT COMMAND add_entity_sources)
  find_package(ecc REQUIRED)
endif()

add_executable(door main.cpp)
add_entity_sources(door Door.es Button.es Guard.es SleepyGuard.es)
