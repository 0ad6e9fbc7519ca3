file(GLOB scripts CONFIGURE_DEPENDS scripts/*.es)
add_library(library_test_scripts STATIC)
add_entity_sources(library_test_scripts ${scripts} BASE_DIR scripts)
target_link_libraries(library_test_scripts PUBLIC ecc::sync)
ecc_enable_warnings(library_test_scripts)

add_executable(library_tests movement_test.cpp collision_test.cpp shell_test.cpp sync_test.cpp mirror_test.cpp
  churn_test.cpp long_game_test.cpp crowding_test.cpp)
# long_game_test.cpp sets the world's clock, since running for days would take too long.
target_include_directories(library_tests PRIVATE "$<TARGET_PROPERTY:es_core,INCLUDE_DIRECTORIES>")
# Apart from the others, which have the only class of players.
add_library(churn_scripts STATIC)
add_entity_sources(churn_scripts churn/Breeder.es churn/Gambling.es churn/Pawn.es BASE_DIR churn)
target_link_libraries(churn_scripts PUBLIC ecc::sync)
target_link_libraries(library_tests PRIVATE churn_scripts)
target_compile_definitions(library_tests PRIVATE VERSIONS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/versions")
target_link_libraries(library_tests PRIVATE library_test_scripts ecc::shell GTest::gtest_main)
ecc_enable_warnings(library_tests)
add_test(NAME library_tests COMMAND library_tests)

if(TARGET es_level)
  target_sources(library_tests PRIVATE level_test.cpp editor_maps_test.cpp level_fuzzer.cpp)
  add_library(map_scripts STATIC)
  add_entity_sources(map_scripts maps/Lamp.es maps/Zone.es BASE_DIR maps)
  target_link_libraries(map_scripts PUBLIC ecc::scene)
  target_link_libraries(library_tests PRIVATE ecc::level map_scripts)
endif()

if(TARGET es_level AND ECC_BUILD_FUZZERS)
  # The library is compiled again with coverage, so that its other users need no fuzzer to link.
  file(GLOB loader CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/runtime/level/src/*.cpp")
  find_package(pugixml REQUIRED)
  add_executable(level_fuzzer level_fuzzer.cpp ${loader})
  target_include_directories(level_fuzzer PRIVATE "${PROJECT_SOURCE_DIR}/runtime/shared/include")
  target_compile_options(level_fuzzer PRIVATE -fsanitize=fuzzer-no-link)
  target_link_libraries(level_fuzzer PRIVATE library_test_scripts ecc::level pugixml::pugixml)
  target_link_options(level_fuzzer PRIVATE -fsanitize=fuzzer)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/corpus")
  add_test(NAME level_fuzzer COMMAND level_fuzzer -seed=1 -runs=30000 corpus "${CMAKE_CURRENT_SOURCE_DIR}/levels")
endif()

if(TARGET es_enet)
  # The test moves ENet's clock.
  list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
  find_package(ENet REQUIRED)
  target_sources(library_tests PRIVATE enet_test.cpp)
  target_link_libraries(library_tests PRIVATE ecc::enet ENet::ENet)

  add_executable(lockstep_player lockstep_player.cpp)
  target_link_libraries(lockstep_player PRIVATE library_test_scripts ecc::enet)
  ecc_enable_warnings(lockstep_player)
endif()
