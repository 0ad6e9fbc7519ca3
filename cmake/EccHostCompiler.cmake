# Defines ecc::ecc as an ecc that is already built and runs on this machine: ECC_EXECUTABLE, or else `fallback`, or
# else one on the path.
function(_ecc_import_compiler fallback)
  if(TARGET ecc::ecc)
    return()
  endif()
  if(ECC_EXECUTABLE)
    set(_ecc_program "${ECC_EXECUTABLE}")
  elseif(fallback)
    set(_ecc_program "${fallback}")
  else()
    # The prefixes and roots that CMake knows belong to the machine that is built for.
    find_program(_ecc_program ecc PATHS ENV PATH NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
    if(NOT _ecc_program)
      message(FATAL_ERROR "This build needs an ecc that runs on this machine, and there is none on the path. "
                          "Build or install one, and configure with -DECC_EXECUTABLE=/path/to/ecc.")
    endif()
  endif()
  execute_process(COMMAND "${_ecc_program}" --version RESULT_VARIABLE status OUTPUT_VARIABLE banner ERROR_VARIABLE banner)
  if(NOT banner MATCHES "^ecc [0-9]")
    message(FATAL_ERROR "${_ecc_program} does not run as ecc on this machine (${status}). "
                        "Set ECC_EXECUTABLE to one that does.\n${banner}")
  endif()
  add_executable(ecc::ecc IMPORTED GLOBAL)
  set_target_properties(ecc::ecc PROPERTIES IMPORTED_LOCATION "${_ecc_program}")
endfunction()
