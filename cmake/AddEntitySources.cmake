# add_entity_sources(<target> FILE.es...
#                    [TARGET native|se1] [DIALECT classic|enhanced|se150|revolution]
#                    [BASE_DIR dir] [OUTPUT_DIR dir] [INCLUDE_DIRS dir...] [WARNINGS name...] [FLAGS flag...])
#
# Compiles the files into the build tree and adds the results to the target. docs/cmake.md has the details.

cmake_policy(PUSH)
cmake_policy(SET CMP0116 NEW)

function(add_entity_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TARGET;DIALECT;BASE_DIR;OUTPUT_DIR" "INCLUDE_DIRS;WARNINGS;FLAGS")
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "add_entity_sources: '${target}' is not a target; create it first")
  endif()
  if(NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "add_entity_sources: no .es files were given for '${target}'")
  endif()
  if(NOT arg_TARGET)
    set(arg_TARGET native)
  elseif(NOT arg_TARGET MATCHES "^(native|se1)$")
    message(FATAL_ERROR "add_entity_sources: TARGET is '${arg_TARGET}', but must be native or se1")
  endif()

  get_filename_component(base "${arg_BASE_DIR}" ABSOLUTE)
  if(NOT arg_BASE_DIR)
    set(base "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()
  get_target_property(target_binary_dir ${target} BINARY_DIR)
  set(output_dir "${target_binary_dir}/${target}.entities")
  if(arg_OUTPUT_DIR)
    get_filename_component(output_dir "${arg_OUTPUT_DIR}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  endif()

  set(flags --target=${arg_TARGET} ${arg_FLAGS})
  if(arg_DIALECT)
    list(APPEND flags --dialect=${arg_DIALECT})
  endif()
  foreach(warning IN LISTS arg_WARNINGS)
    list(APPEND flags -W${warning})
  endforeach()
  set(search_flags -I "${base}")
  foreach(folder IN LISTS arg_INCLUDE_DIRS)
    get_filename_component(folder "${folder}" ABSOLUTE)
    list(APPEND search_flags -I "${folder}")
  endforeach()

  if(arg_TARGET STREQUAL "native" AND TARGET es_core)
    list(APPEND search_flags -I "${ecc_BINARY_DIR}/include")
  endif()

  set(generated "")
  foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
    get_filename_component(source "${source}" ABSOLUTE)
    _ecc_output_stem("${source}" "${base}" "${output_dir}" stem)
    get_target_property(taken ${target} ECC_OUTPUT_STEMS)
    list(FIND taken "${stem}" clash)
    if(NOT clash EQUAL -1)
      message(FATAL_ERROR "add_entity_sources: ${source} is given twice, or has the name of another file "
                          "outside BASE_DIR; choose a BASE_DIR above both")
    endif()
    set_property(TARGET ${target} APPEND PROPERTY ECC_OUTPUT_STEMS "${stem}")
    set_property(TARGET ${target} APPEND PROPERTY ECC_SOURCES "${source}")

    # A header keeps its time when its text does not change, so it must not count as the rule's result.
    set(headers "${stem}.h")
    if(arg_TARGET STREQUAL "se1")
      list(APPEND headers "${stem}_tables.h")
    endif()
    get_filename_component(name "${source}" NAME)
    add_custom_command(
      OUTPUT "${stem}.cpp"
      BYPRODUCTS ${headers}
      COMMAND ecc::ecc ${flags} ${search_flags} --base "${base}" -o "${output_dir}" --depfile "${stem}.d" "${source}"
      DEPENDS ecc::ecc "${source}"
      DEPFILE "${stem}.d"
      COMMENT "Compiling entity ${name}"
      VERBATIM)
    list(APPEND generated "${stem}.cpp")
    get_filename_component(source_dir "${source}" DIRECTORY)
    if(NOT _ecc_is_runtime_library)
      target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${source_dir}>")
    endif()
  endforeach()

  _ecc_attach(${target} ${generated})
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${output_dir}>" "$<BUILD_INTERFACE:${base}>")
  if(arg_TARGET STREQUAL "native")
    _ecc_add_catalog(${target} "${output_dir}" ${flags})
  endif()
endfunction()

# The path, without an extension, that ecc gives the outputs of a source.
function(_ecc_output_stem source base output_dir result)
  file(RELATIVE_PATH relative "${base}" "${source}")
  if(relative MATCHES "^\\.\\./")
    get_filename_component(relative "${source}" NAME)
  endif()
  string(REGEX REPLACE "\\.[^./]*$" "" relative "${relative}")
  set(${result} "${output_dir}/${relative}" PARENT_SCOPE)
endfunction()

# Adds generated files to a target. CMake shows a rule only to the targets of its own directory, so a target of
# this directory runs the rules, before anything that could include their headers is compiled.
function(_ecc_attach target)
  string(MD5 call "${ARGN}")
  string(SUBSTRING "${call}" 0 8 call)
  add_custom_target(${target}_entities_${call} DEPENDS ${ARGN})
  add_dependencies(${target} ${target}_entities_${call})
  target_sources(${target} PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES GENERATED TRUE)
endfunction()

# Once per target: the list of all its files, which is also where ids that collide across them are reported.
function(_ecc_add_catalog target output_dir)
  get_target_property(done ${target} ECC_HAS_CATALOG)
  if(done)
    return()
  endif()
  set_property(TARGET ${target} PROPERTY ECC_HAS_CATALOG TRUE)
  string(MAKE_C_IDENTIFIER "${target}_entities" name)
  set(sources "$<TARGET_PROPERTY:${target},ECC_SOURCES>")
  add_custom_command(
    OUTPUT "${output_dir}/${name}.stamp"
    BYPRODUCTS "${output_dir}/${name}.cpp" "${output_dir}/${name}.h"
    COMMAND ecc::ecc ${ARGN} --catalog ${name} -o "${output_dir}" "${sources}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${output_dir}/${name}.stamp"
    DEPENDS ecc::ecc "${sources}"
    COMMENT "Listing the entities of ${target}"
    COMMAND_EXPAND_LISTS VERBATIM)
  _ecc_attach(${target} "${output_dir}/${name}.stamp")
  target_sources(${target} PRIVATE "${output_dir}/${name}.cpp")
  set_source_files_properties("${output_dir}/${name}.cpp" TARGET_DIRECTORY ${target} PROPERTIES GENERATED TRUE)
  # Through the properties, which works whichever form of target_link_libraries the project uses.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ecc::core)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ecc::core)
endfunction()

cmake_policy(POP)
