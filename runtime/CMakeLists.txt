include(../cmake/EccRuntimeLibrary.cmake)

set(builtins "${ECC_INCLUDE_DIR}/es/builtins")
_ecc_add_rule("${builtins}.stamp" OUTPUTS "${builtins}.cpp" "${builtins}.h" DEPENDS core/builtins.es
  ARGUMENTS --no-line "--file-prefix-map=${CMAKE_CURRENT_SOURCE_DIR}/core=es" -o "${ECC_INCLUDE_DIR}/es"
            "${CMAKE_CURRENT_SOURCE_DIR}/core/builtins.es"
  COMMENT "Compiling the built-in events")

# ecc::core is the core and the parts that stand on it, in one archive. A program links only the folders that it uses.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/src/*.cpp state/src/*.cpp vocabulary/src/*.cpp tracing/src/*.cpp
  testing/src/*.cpp shared/src/*.cpp)
# A copy, since clang-tidy passes over what is in the build folder, and would refuse this file's option of g++.
set(debugger "${CMAKE_CURRENT_BINARY_DIR}/debugger.cpp")
configure_file(core/src/description/debugger.cpp "${debugger}" COPYONLY)
list(FILTER sources EXCLUDE REGEX "/debugger\\.cpp$")
ecc_add_runtime_library(core SOURCES ${sources} "${debugger}" ${ECC_COMMON_SOURCES} "${builtins}.cpp" HEADERS core/include)
# The macros of <windows.h> stay out of the other files.
set_source_files_properties(shared/src/paths.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
foreach(part state vocabulary tracing testing)
  _ecc_publish(es_core "${CMAKE_CURRENT_SOURCE_DIR}/${part}/include")
endforeach()
target_include_directories(es_core PRIVATE core/src state/src)

# What the optional libraries may use beyond the public headers. It is not installed.
add_library(es_shared INTERFACE)
target_include_directories(es_shared INTERFACE shared/include state/shared)
target_link_libraries(es_core PRIVATE $<BUILD_INTERFACE:ecc_common> $<BUILD_INTERFACE:es_shared>)
_ecc_run_before(es_core es_core_builtins "${builtins}.stamp")
# For an editor to show where a built-in event is declared.
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/core/builtins.es" "${builtins}.es" SYMBOLIC COPY_ON_ERROR)
if(ECC_INSTALL)
  install(FILES "${builtins}.h" core/builtins.es DESTINATION include/es)
endif()
target_include_directories(es_core PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/core/include/es/prologue>" "$<INSTALL_INTERFACE:include/es/prologue>")
target_compile_features(es_core PUBLIC cxx_std_20)
# The older preprocessor has no __VA_OPT__.
target_compile_options(es_core PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/Zc:preprocessor>)
_ecc_determinism_flags(determinism)
set(choice "$<UPPER_CASE:$<TARGET_PROPERTY:ECC_DETERMINISM_FLAGS>>")
set(is_unset "$<STREQUAL:${choice},>")
target_compile_options(es_core INTERFACE
  "$<$<OR:${is_unset},$<AND:$<BOOL:${choice}>,$<NOT:$<STREQUAL:${choice},SCRIPTS>>>>:${determinism}>")
# Both compilers would leave the description of a class to the file that has its virtual table.
set_source_files_properties("${debugger}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS
  "$<$<CXX_COMPILER_ID:GNU>:-g;-femit-class-debug-always>;$<$<CXX_COMPILER_ID:Clang>:-g;-fstandalone-debug>")

# The optional libraries, each after those that it links.
add_subdirectory(reload)
add_subdirectory(scene)
add_subdirectory(shell)
add_subdirectory(level)
add_subdirectory(sync)
add_subdirectory(enet)

add_library(es_runner STATIC runner/runner.cpp runner/prompt.cpp runner/watched_run.cpp)
ecc_unite_folders(es_runner)
# Apart from the rest, for programs with a main of their own.
target_sources(es_runner PRIVATE runner/main.cpp)
target_include_directories(es_runner PUBLIC runner)
target_link_libraries(es_runner PUBLIC es_reload es_scene es_shell ecc_common es_shared)
ecc_enable_warnings(es_runner)
# A second main, so that a machine without pugixml can still run all that needs no level.
if(TARGET es_level)
  add_library(es_level_runner STATIC runner/level_main.cpp runner/levels.cpp)
  target_link_libraries(es_level_runner PUBLIC es_runner es_level)
  ecc_enable_warnings(es_level_runner)
endif()

ecc_finish_runtime()
