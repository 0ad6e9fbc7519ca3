# Finds an ANTLR tool and a C++ runtime that fit each other.
#
# Sets ECC_ANTLR_TOOL and defines the imported target ecc_antlr_runtime. As a script, it only fails if there is no pair.
if(CMAKE_SCRIPT_MODE_FILE)
  list(APPEND CMAKE_PREFIX_PATH /usr/local /usr)
endif()

find_program(ECC_ANTLR_TOOL NAMES antlr4 DOC "The ANTLR 4 tool, or a script that starts it")
find_path(ECC_ANTLR_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime)
if(NOT CMAKE_SCRIPT_MODE_FILE)
  find_library(ECC_ANTLR_LIBRARY NAMES libantlr4-runtime.a antlr4-runtime-static antlr4-runtime)
endif()
if(NOT ECC_ANTLR_TOOL OR NOT ECC_ANTLR_INCLUDE_DIR OR NOT (ECC_ANTLR_LIBRARY OR CMAKE_SCRIPT_MODE_FILE))
  message(FATAL_ERROR "ecc needs the ANTLR 4 tool and its C++ runtime. On Debian: apt install antlr4 libantlr4-runtime-dev")
endif()

if(NOT CMAKE_SCRIPT_MODE_FILE)
  add_library(ecc_antlr_runtime UNKNOWN IMPORTED)
  set_target_properties(ecc_antlr_runtime PROPERTIES
    IMPORTED_LOCATION "${ECC_ANTLR_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${ECC_ANTLR_INCLUDE_DIR}")
  if(WIN32 AND ECC_ANTLR_LIBRARY MATCHES "(runtime\\.a|-static\\.lib)$")
    target_compile_definitions(ecc_antlr_runtime INTERFACE ANTLR4CPP_STATIC)
  endif()
endif()

execute_process(COMMAND "${ECC_ANTLR_TOOL}" OUTPUT_VARIABLE banner ERROR_VARIABLE banner)
if(NOT banner MATCHES "Version ([0-9]+\\.[0-9]+)")
  message(FATAL_ERROR "${ECC_ANTLR_TOOL} does not run as the ANTLR tool (is Java installed?). It printed:\n${banner}")
endif()
set(tool_version ${CMAKE_MATCH_1})

# Runtimes before 4.10 have no version header, and all of them read what the tools from 4.7 to 4.9 write.
set(runtime_version "4.9 or older")
if(EXISTS "${ECC_ANTLR_INCLUDE_DIR}/Version.h")
  file(STRINGS "${ECC_ANTLR_INCLUDE_DIR}/Version.h" minor REGEX "define ANTLRCPP_VERSION_MINOR")
  string(REGEX MATCH "[0-9]+" minor "${minor}")
  set(runtime_version "4.${minor}")
endif()

if(NOT tool_version STREQUAL runtime_version AND NOT (runtime_version MATCHES "older"
    AND tool_version VERSION_GREATER_EQUAL 4.7 AND tool_version VERSION_LESS 4.10))
  message(FATAL_ERROR
    "The ANTLR tool and its C++ runtime do not fit each other:\n"
    "  tool     ${tool_version} (${ECC_ANTLR_TOOL})\n"
    "  runtime  ${runtime_version} (${ECC_ANTLR_INCLUDE_DIR})\n"
    "Use a tool from 4.7 to 4.9 with runtime 4.9, or the same 4.x of both from 4.10 on. "
    "ECC_ANTLR_TOOL, ECC_ANTLR_INCLUDE_DIR and ECC_ANTLR_LIBRARY choose another pair, and environment.yml has one.")
endif()
