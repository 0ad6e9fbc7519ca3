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
endif()
