include(../cmake/EccRuntimeLibrary.cmake)

add_custom_command(
  OUTPUT "${ECC_INCLUDE_DIR}/es/builtins.cpp"
  BYPRODUCTS "${ECC_INCLUDE_DIR}/es/builtins.h"
  COMMAND ecc::ecc --no-line -o "${ECC_INCLUDE_DIR}/es" "${CMAKE_CURRENT_SOURCE_DIR}/core/builtins.es"
  DEPENDS ecc::ecc core/builtins.es
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/src/*.cpp)
ecc_add_runtime_library(core SOURCES ${sources} "${ECC_INCLUDE_DIR}/es/builtins.cpp" HEADERS core/include)
target_include_directories(es_core PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/core/include/es/prologue>" "$<INSTALL_INTERFACE:include/es/prologue>")
target_compile_features(es_core PUBLIC cxx_std_20)
# A fused multiply-add rounds differently, and only some machines have one.
target_compile_options(es_core PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off>)

# The optional libraries, each after those that it links.
add_subdirectory(sync)
add_subdirectory(enet)

add_library(es_runner STATIC runner/runner.cpp runner/watched_run.cpp runner/main.cpp)
target_include_directories(es_runner PUBLIC runner)
target_link_libraries(es_runner PUBLIC es_core)
ecc_enable_warnings(es_runner)
