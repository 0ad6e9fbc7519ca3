cmake_minimum_required(VERSION 3.21)
project(crates CXX)

find_package(ecc REQUIRED COMPONENTS reload)
find_package(box2d REQUIRED)
find_package(glm REQUIRED)

# The engine, with the one script that it knows by type. Its objects go into a program whole.
add_library(engine OBJECT engine/engine.cpp)
add_entity_sources(engine engine/Body.es BASE_DIR engine)
target_link_libraries(engine PUBLIC glm::glm PRIVATE box2d::box2d)

# The game loads its scripts from a library, and again whenever that is rebuilt.
add_executable(crates main.cpp terminal.cpp)
target_link_libraries(crates PUBLIC engine)
add_library(scripts MODULE)
add_entity_sources(scripts scripts/Yard.es BASE_DIR scripts HOST crates)
# So that an edit shows sooner. Without this line, ecc precompiles its own headers but not the engine's.
target_precompile_headers(scripts PRIVATE <es/precompiled.h> engine/engine.h)
target_compile_definitions(crates PRIVATE SCRIPTS="$<TARGET_FILE:scripts>")

# The tests link the same scripts in, as a shipped game would.
add_executable(crates_tests tests.cpp)
add_entity_sources(crates_tests scripts/Yard.es BASE_DIR scripts)
target_link_libraries(crates_tests PRIVATE engine)
enable_testing()
add_test(NAME crates_tests COMMAND crates_tests)
