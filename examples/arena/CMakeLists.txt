cmake_minimum_required(VERSION 3.21)
project(arena CXX)

# A copy of this folder uses an installed ecc, or the checkout that -DECC_SOURCE_DIR names.
if(NOT COMMAND add_entity_sources AND ECC_SOURCE_DIR)
  add_subdirectory("${ECC_SOURCE_DIR}" ecc)
elseif(NOT COMMAND add_entity_sources)
  find_package(ecc REQUIRED COMPONENTS level enet)
endif()

add_executable(arena main.cpp bot.cpp)
file(GLOB scripts CONFIGURE_DEPENDS scripts/*.es)
add_entity_sources(arena ${scripts} BASE_DIR scripts WARNINGS error)
target_link_libraries(arena PRIVATE ecc::level ecc::enet)
target_compile_definitions(arena PRIVATE ARENA_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

find_package(SDL2 QUIET)
if(TARGET SDL2::SDL2)
  target_sources(arena PRIVATE window.cpp picture.cpp)
  target_link_libraries(arena PRIVATE SDL2::SDL2)
  target_compile_definitions(arena PRIVATE ARENA_HAS_WINDOW)
endif()
