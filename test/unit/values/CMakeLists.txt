add_library(value_test_scripts STATIC)
add_entity_sources(value_test_scripts scripts/Holder.es BASE_DIR scripts
  FLAGS "--cfg=${CMAKE_CURRENT_SOURCE_DIR}/scripts/types.cfg")
ecc_enable_warnings(value_test_scripts)

add_executable(value_tests description_test.cpp patch_test.cpp reference_test.cpp text_test.cpp damage_test.cpp
  number_test.cpp)
target_include_directories(value_tests PRIVATE "${PROJECT_SOURCE_DIR}/runtime/shared/include")
target_link_libraries(value_tests PRIVATE value_test_scripts ecc::sync ecc::shell GTest::gtest_main)
ecc_enable_warnings(value_tests)
add_test(NAME value_tests COMMAND value_tests)

if(TARGET es_level)
  target_sources(value_tests PRIVATE level_test.cpp)
  target_link_libraries(value_tests PRIVATE ecc::level)
endif()

if(ECC_BUILDS_COMPILER)
  target_sources(value_tests PRIVATE compat_test.cpp)
  target_link_libraries(value_tests PRIVATE ecc_compiler)
endif()

add_save_compat_test(value_saves TARGET value_test_scripts)
