# What a project may do that examples/door does not.
cmake_minimum_required(VERSION 3.21)
project(odd_builds CXX)
find_package(ecc REQUIRED)
add_compile_options(-Wall -Wextra -Wsuggest-override -Werror -fno-rtti)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

add_library(hidden SHARED)
add_entity_sources(hidden Flag.es FLAGS --export)

foreach(NAME Vent Mill)
  configure_file(generated.es.in ${NAME}.txt @ONLY)
endforeach()
add_custom_command(OUTPUT Vent.es COMMAND "${CMAKE_COMMAND}" -E copy Vent.txt Vent.es)
configure_file("${CMAKE_CURRENT_BINARY_DIR}/Mill.txt" Mill.es COPYONLY)

add_executable(app main.cpp)
add_entity_sources(app Vent.es "${CMAKE_CURRENT_BINARY_DIR}/Mill.es" Dial.es
  "$<$<CONFIG:Debug>:Cheats.es>" "$<$<CONFIG:Release>:Absent.es>"
  INCLUDE_DIRS "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/extras>" "$<$<CONFIG:Release>:/absent>")
target_link_libraries(app PRIVATE hidden ecc::scene)
set_target_properties(app PROPERTIES ECC_DETERMINISM_FLAGS SCRIPTS)

# Every public header, with other libraries' macros before it, and without exceptions.
get_target_property(include ecc::core INTERFACE_INCLUDE_DIRECTORIES)
list(FILTER include EXCLUDE REGEX prologue)
list(GET include 0 include)
file(GLOB_RECURSE headers RELATIVE "${include}" "${include}/es/*.h")
list(FILTER headers EXCLUDE REGEX "_macros")
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
string(JOIN "" headers ${headers})
file(CONFIGURE OUTPUT all_headers.h CONTENT "${headers}")
add_library(macros OBJECT macros.cpp)
target_include_directories(macros PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(macros PRIVATE -fno-exceptions)
target_link_libraries(macros PRIVATE hidden)
set_target_properties(macros PROPERTIES ECC_DETERMINISM_FLAGS OFF)
