# The scripts are in static libraries, from which only their catalogs pull them.
add_library(runtime_test_scripts STATIC)
add_entity_sources(runtime_test_scripts
  scripts/Bullet.es scripts/Everything.es scripts/Filtered.es scripts/Gun.es scripts/Machine.es scripts/Plain.es
  scripts/Napper.es scripts/Probe.es scripts/Walker.es scripts/Weapon.es scripts/WorldBase.es
  BASE_DIR scripts
  FLAGS --cfg "${CMAKE_CURRENT_SOURCE_DIR}/scripts/host_types.cfg")
ecc_enable_warnings(runtime_test_scripts)

# These reuse ids of the scripts above, which ecc would refuse within one target.
add_library(runtime_test_clashes STATIC)
add_entity_sources(runtime_test_clashes clashing/Impostor.es clashing/Echoes.es BASE_DIR clashing)

find_package(Threads REQUIRED)
add_executable(runtime_tests
  components_test.cpp dispatch_test.cpp inspect_test.cpp life_cycle_test.cpp properties_test.cpp stress_test.cpp
  timers_test.cpp vocabulary_test.cpp world_test.cpp)
target_compile_definitions(runtime_tests PRIVATE SCRIPT_DIR="${CMAKE_CURRENT_SOURCE_DIR}/scripts")
target_link_libraries(runtime_tests PRIVATE runtime_test_scripts runtime_test_clashes GTest::gtest_main Threads::Threads)
ecc_enable_warnings(runtime_tests)
add_test(NAME runtime_tests COMMAND runtime_tests)
