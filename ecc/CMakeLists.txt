include(../cmake/EccAntlr.cmake)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
include(../cmake/EccLlvm.cmake)
set(ECC_LLVM_TOOLS_DIR "${LLVM_TOOLS_BINARY_DIR}" PARENT_SCOPE)
set(ECC_LLVM_MAJOR ${LLVM_VERSION_MAJOR} PARENT_SCOPE)

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated_sources")
set(grammar "${PROJECT_SOURCE_DIR}/grammar/EsParser.g4")
add_custom_command(
  OUTPUT "${generated}/EsParser.cpp" "${generated}/EsParser.h" "${generated}/EsTerminals.h"
  COMMAND "${ECC_ANTLR_TOOL}" -Dlanguage=Cpp -Werror -no-listener -package grammar -o "${generated}" "${grammar}"
  COMMAND "${CMAKE_COMMAND}" "-DTOKENS=${generated}/EsParser.tokens" "-DHEADER=${generated}/EsTerminals.h"
          -P "${PROJECT_SOURCE_DIR}/cmake/EccTerminals.cmake"
  DEPENDS "${grammar}" ../cmake/EccTerminals.cmake
  VERBATIM)
add_custom_command(
  OUTPUT "${generated}/EmbeddedText.h"
  COMMAND "${CMAKE_COMMAND}" "-DBUILTINS=${PROJECT_SOURCE_DIR}/runtime/core/builtins.es"
          "-DMANUAL=${PROJECT_SOURCE_DIR}/docs/diagnostics.md" "-DHEADER=${generated}/EmbeddedText.h"
          -P "${PROJECT_SOURCE_DIR}/cmake/EccEmbed.cmake"
  DEPENDS ../runtime/core/builtins.es ../docs/diagnostics.md ../cmake/EccEmbed.cmake
  VERBATIM)
set_source_files_properties("${generated}/EsParser.cpp" PROPERTIES COMPILE_OPTIONS -w)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
  # The macros of <windows.h> stay out of the other files.
  file(GLOB apart */*_windows.cpp driver/standard_streams.cpp)
  set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
endif()
add_library(ecc_compiler STATIC ${sources} ${ECC_COMMON_SOURCES} "${generated}/EsParser.cpp" "${generated}/EmbeddedText.h")
ecc_unite_folders(ecc_compiler)
# The two targets have helpers of the same names.
list(FILTER sources INCLUDE REGEX "/se1[a-z_]*\\.cpp$")
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP se1)
target_include_directories(ecc_compiler PUBLIC .)
target_include_directories(ecc_compiler SYSTEM PUBLIC "${generated}")
list(JOIN ECC_SANITIZER_FLAGS " " runtime_flags)
set_source_files_properties(driver/toolchain.cpp PROPERTIES COMPILE_DEFINITIONS "ECC_RUNTIME_FLAGS=\"${runtime_flags}\"")
set_source_files_properties(driver/command_line.cpp PROPERTIES COMPILE_DEFINITIONS "ECC_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(ecc_compiler
  PUBLIC ecc_common ecc_llvm_support fmt::fmt-header-only
  PRIVATE ecc_antlr_runtime CLI11::CLI11)
ecc_enable_warnings(ecc_compiler)

add_executable(ecc main.cpp)
target_link_libraries(ecc PRIVATE ecc_compiler)
ecc_enable_warnings(ecc)
option(ECC_STATIC "Link the C library into ecc too" OFF)
# Builds start ecc once per file, and loading shared libraries would take longer than compiling one.
if(NOT ECC_SANITIZE AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_sources(ecc PRIVATE heap.cpp)
  target_link_options(ecc PRIVATE -static-libstdc++ -static-libgcc -no-pie -Wl,--gc-sections,--as-needed)
  if(ECC_STATIC)
    target_link_options(ecc PRIVATE -static)
  endif()
endif()
if(WIN32)
  # Deep nesting is limited for the 8 MB of stack that other systems give.
  set(stack 8388608)
  if(MSVC)
    target_sources(ecc PRIVATE windows/ecc.manifest)
    target_link_options(ecc PRIVATE /STACK:${stack})
  else()
    enable_language(RC)
    target_sources(ecc PRIVATE windows/ecc.rc)
    set_source_files_properties(windows/ecc.rc PROPERTIES OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/windows/ecc.manifest")
    target_link_options(ecc PRIVATE -Wl,--stack,${stack},--gc-sections)
  endif()
endif()
add_custom_command(TARGET ecc POST_BUILD
  COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:ecc>" "$<TARGET_FILE_DIR:ecc>/ecc-se${CMAKE_EXECUTABLE_SUFFIX}"
  VERBATIM)
