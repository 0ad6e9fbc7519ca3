# Compiled in every build, so that it cannot rot.
add_library(front_end_fuzzer_entry OBJECT front_end_fuzzer.cpp)
target_link_libraries(front_end_fuzzer_entry PUBLIC ecc_compiler)
ecc_enable_warnings(front_end_fuzzer_entry)

if(ECC_BUILD_FUZZERS)
  target_compile_options(ecc_compiler PRIVATE -fsanitize=fuzzer-no-link)
  add_executable(front_end_fuzzer)
  target_link_libraries(front_end_fuzzer PRIVATE front_end_fuzzer_entry)
  target_link_options(front_end_fuzzer PRIVATE -fsanitize=fuzzer)
  # libFuzzer writes what it finds to the first folder and only reads the others.
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/corpus")
  add_test(NAME front_end_fuzzer COMMAND front_end_fuzzer -seed=1 -runs=6000 -max_len=3000 -timeout=20 corpus
    "${PROJECT_SOURCE_DIR}/test/lit")

  # What reads values is compiled again with coverage, so that other users of the runtime need no fuzzer to link.
  set(runtime "${PROJECT_SOURCE_DIR}/runtime")
  add_executable(value_fuzzer value_fuzzer.cpp "${runtime}/core/src/description/parse_value.cpp"
    "${runtime}/state/src/encoding/value_reader.cpp" "${runtime}/state/src/images/image_fields.cpp"
    "${runtime}/sync/src/mirror.cpp")
  add_entity_sources(value_fuzzer Menagerie.es)
  target_include_directories(value_fuzzer PRIVATE $<TARGET_PROPERTY:es_core,INCLUDE_DIRECTORIES>)
  target_compile_options(value_fuzzer PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(value_fuzzer PRIVATE -fsanitize=fuzzer)
  set_property(TARGET value_fuzzer APPEND PROPERTY LINK_LIBRARIES ecc::sync)
  add_test(NAME value_fuzzer
    COMMAND value_fuzzer -seed=1 -runs=20000 -max_len=16384 -timeout=10 -malloc_limit_mb=256 value_corpus)
endif()
