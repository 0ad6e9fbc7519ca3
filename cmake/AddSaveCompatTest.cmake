# add_save_compat_test(<name> TARGET <library> [SHIPPED old.json...] [STRICT])
#
# Builds the program <name>_schema, which writes the schema of the library's scripts to the file that it is given, with
# the types that the C++ compiler found. Each shipped schema gives a test, <name>_<stem>, that fails if `ecc compat`
# does. docs/values.md has an example.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(add_save_compat_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "STRICT" "TARGET" "SHIPPED")
  if(arg_UNPARSED_ARGUMENTS OR NOT TARGET "${arg_TARGET}")
    message(FATAL_ERROR "add_save_compat_test: write add_save_compat_test(<name> TARGET <library> SHIPPED old.json...)")
  endif()
  get_target_property(kind ${arg_TARGET} TYPE)
  get_target_property(sources ${arg_TARGET} ECC_SOURCES)
  if(kind STREQUAL "EXECUTABLE" OR NOT sources)
    message(FATAL_ERROR "add_save_compat_test: ${arg_TARGET} must be a library that add_entity_sources() has added to")
  endif()

  string(MAKE_C_IDENTIFIER "${arg_TARGET}_entities" catalog)
  set(writer ${name}_schema)
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${writer}")
  file(CONFIGURE OUTPUT "${stem}.cpp" @ONLY CONTENT [[
#include <es/schema.h>

#include <fstream>
#include <iostream>

extern const es::Catalog @catalog@;

int main(int argc, char **argv) {
  if (argc == 2 && std::ofstream(argv[1], std::ios::binary) << es::schema(es::World(@catalog@)) << std::flush) return 0;
  std::cerr << "@writer@: give the name of a file that can be written\n";
  return 1;
}
]])
  add_executable(${writer} "${stem}.cpp")
  target_link_libraries(${writer} PRIVATE ${arg_TARGET})
  add_test(NAME ${writer} COMMAND ${writer} "${stem}.json")
  set_tests_properties(${writer} PROPERTIES FIXTURES_SETUP ${writer})

  set(flags "")
  if(arg_STRICT)
    set(flags --strict)
  endif()
  foreach(shipped IN LISTS arg_SHIPPED)
    get_filename_component(shipped "${shipped}" ABSOLUTE)
    get_filename_component(version "${shipped}" NAME_WLE)
    add_test(NAME ${name}_${version} COMMAND ecc::ecc compat ${flags} "${shipped}" "${stem}.json")
    set_tests_properties(${name}_${version} PROPERTIES FIXTURES_REQUIRED ${writer})
  endforeach()
endfunction()

cmake_policy(POP)
