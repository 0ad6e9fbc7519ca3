include(../cmake/EccAntlr.cmake)
find_package(fmt REQUIRED)
# Its shared library is not linked: see source/fmt_library.cpp.
get_target_property(fmt_includes fmt::fmt-header-only INTERFACE_INCLUDE_DIRECTORIES)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

find_program(ECC_LLVM_CONFIG NAMES llvm-config-14 llvm-config NAMES_PER_DIR REQUIRED)
foreach(query includedir libdir bindir)
  execute_process(COMMAND "${ECC_LLVM_CONFIG}" --${query} OUTPUT_VARIABLE llvm_${query} OUTPUT_STRIP_TRAILING_WHITESPACE)
endforeach()
set(ECC_LLVM_TOOLS_DIR "${llvm_bindir}" PARENT_SCOPE)
find_library(ECC_LLVM_SUPPORT NAMES libLLVMSupport.a HINTS "${llvm_libdir}" REQUIRED)
find_library(ECC_LLVM_DEMANGLE NAMES libLLVMDemangle.a HINTS "${llvm_libdir}" REQUIRED)
find_library(ECC_TERMINFO NAMES libtinfo.a tinfo NAMES_PER_DIR REQUIRED)

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
include(../cmake/EccLlvmJson.cmake)
ecc_mend_llvm_json("${llvm_includedir}" "${generated}")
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
add_library(ecc_compiler STATIC ${sources} "${generated}/EsParser.cpp" "${generated}/EmbeddedText.h")
set_target_properties(ecc_compiler PROPERTIES UNITY_BUILD ${ECC_UNITY} UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  if(NOT source MATCHES "fmt_library")
    string(REGEX REPLACE ".*/([a-z]+)/[^/]+$" "\\1" folder "${source}")
    # The two targets have helpers of the same names.
    if(source MATCHES "/se1[a-z_]*\\.cpp$")
      set(folder se1)
    endif()
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
  endif()
endforeach()
target_include_directories(ecc_compiler PUBLIC .)
target_include_directories(ecc_compiler SYSTEM PUBLIC "${generated}" "${llvm_includedir}" ${fmt_includes})
if(NOT fmt_VERSION MATCHES "^9\\.")
  target_compile_definitions(ecc_compiler PUBLIC FMT_HEADER_ONLY)
endif()
list(JOIN ECC_SANITIZER_FLAGS " " runtime_flags)
set_source_files_properties(driver/toolchain.cpp PROPERTIES COMPILE_DEFINITIONS "ECC_RUNTIME_FLAGS=\"${runtime_flags}\"")
set_source_files_properties(driver/command_line.cpp PROPERTIES COMPILE_DEFINITIONS "ECC_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(ecc_compiler
  PUBLIC ecc_common "${ECC_LLVM_SUPPORT}" "${ECC_LLVM_DEMANGLE}" "${ECC_TERMINFO}" Threads::Threads
  PRIVATE ecc_antlr_runtime CLI11::CLI11)
ecc_enable_warnings(ecc_compiler)

add_executable(ecc main.cpp)
add_executable(ecc::ecc ALIAS ecc)
target_link_libraries(ecc PRIVATE ecc_compiler)
ecc_enable_warnings(ecc)
option(ECC_STATIC "Link the C library into ecc too, where that is possible" ON)
# Builds start ecc once per file, and loading shared libraries would take longer than compiling one.
if(NOT ECC_SANITIZE AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_sources(ecc PRIVATE heap.cpp)
  target_link_options(ecc PRIVATE -static-libstdc++ -static-libgcc -no-pie -Wl,--gc-sections,--as-needed)
  # Even the C library takes a sixth of a run to load. LLVM's calls for `~user` paths, which ecc never makes, would
  # draw a warning from the linker, so they lead nowhere.
  include(CheckLinkerFlag)
  check_linker_flag(CXX -static ECC_CAN_LINK_STATICALLY)
  if(ECC_STATIC AND ECC_CAN_LINK_STATICALLY AND ECC_TERMINFO MATCHES "\\.a$" AND ECC_ANTLR_LIBRARY MATCHES "\\.a$")
    target_link_options(ecc PRIVATE -static
      LINKER:--wrap=getpwnam,--wrap=getpwuid,--defsym=__wrap_getpwnam=abort,--defsym=__wrap_getpwuid=abort)
  endif()
endif()
add_custom_command(TARGET ecc POST_BUILD
  COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:ecc>" "$<TARGET_FILE_DIR:ecc>/ecc-se${CMAKE_EXECUTABLE_SUFFIX}"
  VERBATIM)
