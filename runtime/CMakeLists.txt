set(include_dir "${PROJECT_BINARY_DIR}/include")

# `ecc run` looks for the headers beside the ecc binary, as in an installation.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/core/include" core/include/*.h)
foreach(header IN LISTS headers)
  get_filename_component(folder "${include_dir}/${header}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/core/include/${header}" "${include_dir}/${header}" SYMBOLIC COPY_ON_ERROR)
endforeach()

add_custom_command(
  OUTPUT "${include_dir}/es/builtins.cpp"
  BYPRODUCTS "${include_dir}/es/builtins.h"
  COMMAND ecc::ecc --no-line -o "${include_dir}/es" "${CMAKE_CURRENT_SOURCE_DIR}/core/builtins.es"
  DEPENDS ecc::ecc core/builtins.es
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/src/*.cpp)
add_library(es_core STATIC ${sources} "${include_dir}/es/builtins.cpp")
add_library(ecc::core ALIAS es_core)
target_include_directories(es_core PUBLIC core/include "${include_dir}" core/include/es/prologue)
target_compile_features(es_core PUBLIC cxx_std_20)
# A fused multiply-add rounds differently, and only some machines have one.
target_compile_options(es_core PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off>)
set_target_properties(es_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(es_core PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-semantic-interposition>)
ecc_enable_warnings(es_core)

add_library(es_runner STATIC runner/runner.cpp runner/watched_run.cpp runner/main.cpp)
target_include_directories(es_runner PUBLIC runner)
target_link_libraries(es_runner PUBLIC es_core)
ecc_enable_warnings(es_runner)
