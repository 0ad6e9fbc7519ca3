# ecc_add_runtime_library(<name> SOURCES file.cpp...
#                         [HEADERS folder] [LINK target...] [PRIVATE_LINK target...]
#                         [PACKAGES package...] [PKG_CONFIG module...])
#
# Declares one library of the runtime. Call it from runtime/<name>/CMakeLists.txt, and add that folder to
# runtime/CMakeLists.txt after those of the libraries that it links:
#
#   ecc_add_runtime_library(level SOURCES src/load.cpp LINK ecc::scene
#                           PACKAGES pugixml PRIVATE_LINK pugixml::pugixml PKG_CONFIG pugixml)
#
# This makes the static library es_level, which links ecc::core. Users know it as ecc::level in CMake and as
# ecc-level in pkg-config. It is installed, exported and packaged with no other edit.
#
# HEADERS     The public folder, `include` by default. Its .h and .es files appear, under the same relative paths,
#             in include/ of the build tree and of an installation.
#             Each .es file in it is compiled into the library. include/es/scene/Marker.es is `uses "es/scene/Marker"`
#             to a script and <es/scene/Marker.h> to C++. <es_scene_entities.h> declares their catalog,
#             `es_scene_entities`.
# LINK, PRIVATE_LINK   What it links besides ecc::core.
# PACKAGES    Each goes to find_package(), here and where ecc is installed. A package without CMake files of its
#             own needs a cmake/Find<package>.cmake that defines an imported target. If one is missing, or a linked
#             library of the runtime was left out, this one is left out too: test for it with `if(TARGET es_level)`.
# PKG_CONFIG  The same packages as pkg-config names them.

set(ECC_INCLUDE_DIR "${PROJECT_BINARY_DIR}/include")

function(ecc_add_runtime_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADERS" "SOURCES;LINK;PRIVATE_LINK;PACKAGES;PKG_CONFIG")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "ecc_add_runtime_library: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT name STREQUAL "core")
    list(PREPEND arg_LINK ecc::core)
  endif()
  set(siblings ${arg_LINK} ${arg_PRIVATE_LINK})
  list(FILTER siblings INCLUDE REGEX "^(ecc::|es_)")
  list(TRANSFORM siblings REPLACE "^(ecc::|es_)" "")
  list(REMOVE_DUPLICATES siblings)

  _ecc_find_missing("${siblings}" "${arg_PACKAGES}" missing)
  if(missing)
    message(STATUS "Leaving out ecc::${name}, which needs ${missing}")
    set_property(GLOBAL APPEND PROPERTY ECC_LIBRARIES_LEFT_OUT ${name})
    return()
  endif()

  set(target es_${name})
  add_library(${target} STATIC ${arg_SOURCES})
  add_library(ecc::${name} ALIAS ${target})
  target_link_libraries(${target} PUBLIC ${arg_LINK} PRIVATE ${arg_PRIVATE_LINK})
  if(NOT WIN32)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-semantic-interposition>)
  endif()
  _ecc_determinism_flags(determinism)
  target_compile_options(${target} PRIVATE "${determinism}")
  _ecc_link_whole_into_hosts(${name})
  ecc_enable_warnings(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME ${name}
    ECC_SIBLINGS "${siblings}" ECC_PACKAGES "${arg_PACKAGES}" ECC_PKG_CONFIG "${arg_PKG_CONFIG}")
  set_property(GLOBAL APPEND PROPERTY ECC_LIBRARIES ${name})
  ecc_unite_folders(${target})

  if(NOT arg_HEADERS)
    set(arg_HEADERS include)
  endif()
  get_filename_component(public "${arg_HEADERS}" ABSOLUTE)
  if(IS_DIRECTORY "${public}")
    _ecc_publish(${target} "${public}")
  endif()
  if(ECC_INSTALL)
    install(TARGETS ${target} EXPORT ecc-${name} ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
    install(EXPORT ecc-${name} NAMESPACE ecc:: FILE ecc-${name}-targets.cmake DESTINATION lib/cmake/ecc)
  endif()
endfunction()

# A program that links ecc::reload cannot know what later builds of its scripts will call.
function(_ecc_link_whole_into_hosts name)
  set(is_host "$<AND:$<BOOL:$<TARGET_PROPERTY:ECC_LOADS_SCRIPTS>>,$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>>")
  set(archive "\"$<TARGET_FILE:ecc::${name}>\"")
  set(whole "-Xlinker --whole-archive ${archive} -Xlinker --no-whole-archive")
  if(MSVC)
    set(whole "/WHOLEARCHIVE:${archive}")
  elseif(APPLE)
    set(whole "-Xlinker -force_load -Xlinker ${archive}")
  endif()
  target_link_options(es_${name} INTERFACE "$<${is_host}:SHELL:${whole}>")
endfunction()

# Call after the last library. Adds the target ecc_runtime, which builds all that `ecc run` may link, and describes the
# libraries to that command in lib/ecc/libraries.txt, which ecc/driver/installation.cpp reads.
function(ecc_finish_runtime)
  add_custom_target(ecc_runtime)
  add_dependencies(ecc_runtime es_runner)
  if(TARGET es_level_runner)
    add_dependencies(ecc_runtime es_level_runner)
  endif()
  get_property(libraries GLOBAL PROPERTY ECC_LIBRARIES)
  set(lines "")
  foreach(name IN LISTS libraries)
    add_dependencies(ecc_runtime es_${name})
    get_target_property(siblings es_${name} ECC_SIBLINGS)
    get_target_property(modules es_${name} ECC_PKG_CONFIG)
    get_property(files TARGET es_${name} PROPERTY ECC_PUBLIC_FILES)
    _ecc_link_flags("${modules}" flags)
    list(TRANSFORM siblings PREPEND "needs ")
    list(TRANSFORM flags PREPEND "flag ")
    list(TRANSFORM files PREPEND "file ")
    list(APPEND lines "library ${name}" ${siblings} ${flags} ${files})
  endforeach()
  list(JOIN lines "\n" text)
  file(GENERATE OUTPUT "${ECC_LAYOUT_DIR}/lib/ecc/libraries.txt" CONTENT "${text}\n")
endfunction()

# Sets `result` to the linker's flags for modules of pkg-config. Without that tool, a module is taken for its library.
function(_ecc_link_flags modules result)
  set(all "")
  foreach(module IN LISTS modules)
    execute_process(COMMAND pkg-config --libs "${module}" OUTPUT_VARIABLE flags RESULT_VARIABLE status ERROR_QUIET)
    if(NOT status EQUAL 0)
      string(REGEX REPLACE "^(lib)?([^ ]+).*" "-l\\2" flags "${module}")
    endif()
    separate_arguments(flags UNIX_COMMAND "${flags}")
    list(APPEND all ${flags})
  endforeach()
  set(${result} "${all}" PARENT_SCOPE)
endfunction()

# Sets `result` to a library of the runtime or a package that cannot be had, or to nothing.
function(_ecc_find_missing siblings packages result)
  set(${result} "" PARENT_SCOPE)
  get_property(left_out GLOBAL PROPERTY ECC_LIBRARIES_LEFT_OUT)
  foreach(sibling IN LISTS siblings)
    if(sibling IN_LIST left_out)
      set(${result} ecc::${sibling} PARENT_SCOPE)
      return()
    elseif(NOT TARGET es_${sibling})
      message(FATAL_ERROR "ecc_add_runtime_library: ecc::${sibling} must be declared before what links it")
    endif()
  endforeach()
  list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  foreach(package IN LISTS packages)
    find_package(${package} QUIET)
    if(NOT ${package}_FOUND)
      set(${result} ${package} PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Compiles the scripts of a public folder, and puts its files where `ecc run` and installed users look for them.
function(_ecc_publish target public)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${public}" "${public}/*.h" "${public}/*.es")
  set(scripts "")
  set(generated "")
  foreach(file IN LISTS files)
    get_filename_component(folder "${ECC_INCLUDE_DIR}/${file}" DIRECTORY)
    file(MAKE_DIRECTORY "${folder}")
    file(CREATE_LINK "${public}/${file}" "${ECC_INCLUDE_DIR}/${file}" SYMBOLIC COPY_ON_ERROR)
    if(file MATCHES "^(.*)\\.es$")
      list(APPEND scripts "${public}/${file}")
      list(APPEND generated "${CMAKE_MATCH_1}.h")
    endif()
  endforeach()
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${public}>" "$<BUILD_INTERFACE:${ECC_INCLUDE_DIR}>")
  if(scripts)
    # Keeps the scripts' own folders, whose headers have short names, off every user's include path.
    set(_ecc_is_runtime_library TRUE)
    add_entity_sources(${target} ${scripts} BASE_DIR "${public}" OUTPUT_DIR "${ECC_INCLUDE_DIR}"
      FILE_PREFIX_MAP "${public}=" "${ECC_INCLUDE_DIR}=")
    list(APPEND generated ${target}_entities.h)
  endif()
  set_property(TARGET ${target} APPEND PROPERTY ECC_PUBLIC_FILES ${files} ${generated})

  if(ECC_INSTALL)
    install(DIRECTORY "${public}/" DESTINATION include FILES_MATCHING PATTERN *.h PATTERN *.es)
    foreach(header IN LISTS generated)
      get_filename_component(folder "include/${header}" DIRECTORY)
      install(FILES "${ECC_INCLUDE_DIR}/${header}" DESTINATION "${folder}")
    endforeach()
  endif()
endfunction()
