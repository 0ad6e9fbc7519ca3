# A host without exceptions or RTTI, and three builds of its scripts. test/tools/use_ecc.sh also builds this for Windows.
if(NOT COMMAND add_entity_sources)
  cmake_minimum_required(VERSION 3.21)
  project(reload CXX)
  add_subdirectory("${ECC_SOURCE_DIR}" ecc)
endif()

add_compile_options(-fno-exceptions)
# An instrumented runtime checks the type of each entity.
if(NOT ECC_SANITIZE)
  add_compile_options(-fno-rtti)
endif()
add_executable(reload_tests main.cpp)
add_entity_sources(reload_tests Machine.es)
target_link_libraries(reload_tests PUBLIC ecc::shell)
ecc_enable_warnings(reload_tests)
foreach(edition first second unfit)
  add_library(${edition}_edition MODULE)
  add_entity_sources(${edition}_edition ${edition}/Counter.es HOST reload_tests)
  # As on Windows, the library then has its own copy of each description of a type.
  set_target_properties(${edition}_edition PROPERTIES CXX_VISIBILITY_PRESET hidden)
  list(APPEND editions $<TARGET_FILE:${edition}_edition>)
endforeach()
enable_testing()
add_test(NAME reload_tests COMMAND reload_tests ${editions})
# Or else glibc counts what is in its caches as in use.
set_tests_properties(reload_tests PROPERTIES ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
