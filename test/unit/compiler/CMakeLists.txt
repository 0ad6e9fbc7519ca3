add_executable(compiler_tests declaration_test.cpp mutation_test.cpp parser_test.cpp places_test.cpp source_test.cpp
  tokens_test.cpp)
target_include_directories(compiler_tests PRIVATE ../../fuzz)
target_compile_definitions(compiler_tests PRIVATE "LIT_DIR=\"${PROJECT_SOURCE_DIR}/test/lit\"")
target_link_libraries(compiler_tests PRIVATE ecc_compiler GTest::gtest_main)
ecc_enable_warnings(compiler_tests)
add_test(NAME compiler_tests COMMAND compiler_tests)
