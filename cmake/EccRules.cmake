# How ecc is run under each of CMake's generators. Nothing here is public.

# _ecc_add_rule(<stamp> ARGUMENTS argument... COMMENT text [OUTPUTS file...] [DEPENDS file...] [DEPFILE file])
#
# ecc leaves an output alone if its text would not change, so that nothing is compiled again for it. The time of such
# a file says nothing about when ecc last ran. The stamp does, and so it is the result of the rule.
function(_ecc_add_rule stamp)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "COMMENT;DEPFILE" "ARGUMENTS;OUTPUTS;DEPENDS")
  set(depfile "")
  if(arg_DEPFILE)
    list(APPEND arg_ARGUMENTS --depfile "${arg_DEPFILE}")
    set(depfile DEPFILE "${arg_DEPFILE}")
  endif()
  set(byproducts ${arg_OUTPUTS})
  if(CMAKE_GENERATOR MATCHES "Make")
    # Make does not miss a deleted byproduct. It does take a missing prerequisite with an empty rule as new.
    set(byproducts "")
    foreach(output IN LISTS arg_OUTPUTS)
      add_custom_command(OUTPUT "${output}" COMMAND "" COMMENT "")
    endforeach()
    list(APPEND arg_DEPENDS ${arg_OUTPUTS})
  endif()
  add_custom_command(
    OUTPUT "${stamp}"
    BYPRODUCTS ${byproducts}
    COMMAND ecc::ecc ${arg_ARGUMENTS} --stamp-file "${stamp}"
    DEPENDS ecc::ecc ${arg_DEPENDS}
    ${depfile}
    COMMENT "${arg_COMMENT}"
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# CMake shows a rule only to the targets of its own directory. So the new target `name` runs the rules of the stamps,
# before `target`, or anything that links it, is compiled.
function(_ecc_run_before target name)
  add_custom_target(${name} DEPENDS ${ARGN})
  add_dependencies(${target} ${name})
endfunction()

function(_ecc_add_generated_source target file)
  target_sources(${target} PRIVATE "${file}")
  # Each file defines macros for its components, which would clash in a unity build.
  set_source_files_properties("${file}" TARGET_DIRECTORY ${target}
    PROPERTIES GENERATED TRUE SKIP_UNITY_BUILD_INCLUSION TRUE SKIP_AUTOGEN TRUE)
endfunction()

# The header of a script that has been renamed or dropped would still be found, and no longer fit. So once all
# directories are configured, whatever the last run listed and this one has not is removed.
function(_ecc_keep_outputs)
  get_property(has_some GLOBAL PROPERTY ECC_OUTPUTS SET)
  if(NOT has_some)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _ecc_remove_stale_outputs)
  endif()
  set_property(GLOBAL APPEND PROPERTY ECC_OUTPUTS ${ARGN})
endfunction()

function(_ecc_remove_stale_outputs)
  get_property(outputs GLOBAL PROPERTY ECC_OUTPUTS)
  set(record "${CMAKE_BINARY_DIR}/CMakeFiles/ecc-outputs.txt")
  if(EXISTS "${record}")
    file(READ "${record}" stale)
    list(POP_FRONT stale folder)
    list(REMOVE_ITEM stale ${outputs})
    # A build folder that was copied lists the files of the original.
    if(stale AND folder STREQUAL CMAKE_BINARY_DIR)
      file(REMOVE ${stale})
    endif()
  endif()
  file(WRITE "${record}" "${CMAKE_BINARY_DIR};${outputs}")
endfunction()
