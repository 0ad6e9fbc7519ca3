add_library(save_test_scripts STATIC)
add_entity_sources(save_test_scripts scripts/Heir.es scripts/Keeper.es scripts/Oddity.es
  scripts/Counting.es scripts/Crate.es scripts/Fragile.es scripts/Tagged.es BASE_DIR scripts)
ecc_enable_warnings(save_test_scripts)

add_library(load_fuzzer_entry OBJECT load_fuzzer.cpp)
target_link_libraries(load_fuzzer_entry PUBLIC save_test_scripts ecc_common)
ecc_enable_warnings(load_fuzzer_entry)

add_executable(save_tests format_test.cpp matching_test.cpp rollback_test.cpp stream_test.cpp traits_test.cpp
  world_test.cpp)
target_include_directories(save_tests PRIVATE "${PROJECT_SOURCE_DIR}/runtime/shared/include")
target_compile_definitions(save_tests PRIVATE VERSIONS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/versions")
target_link_libraries(save_tests PRIVATE load_fuzzer_entry GTest::gtest_main)
ecc_enable_warnings(save_tests)
add_test(NAME save_tests COMMAND save_tests)

if(ECC_BUILD_FUZZERS)
  # The loader is compiled again with coverage, so that other users of the runtime need no fuzzer to link.
  file(GLOB loader CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/runtime/state/src/saves/*.cpp"
    "${PROJECT_SOURCE_DIR}/runtime/state/src/encoding/*.cpp")
  add_executable(load_fuzzer ${loader})
  target_include_directories(load_fuzzer PRIVATE $<TARGET_PROPERTY:es_core,INCLUDE_DIRECTORIES>)
  target_compile_options(load_fuzzer PRIVATE -fsanitize=fuzzer-no-link)
  target_link_libraries(load_fuzzer PRIVATE load_fuzzer_entry)
  target_link_options(load_fuzzer PRIVATE -fsanitize=fuzzer)
  # libFuzzer writes what it finds to the first folder and only reads the others.
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/corpus")
  add_test(NAME load_fuzzer COMMAND load_fuzzer -seed=1 -runs=4000 corpus "${CMAKE_CURRENT_SOURCE_DIR}/versions")
endif()
