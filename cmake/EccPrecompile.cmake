# Precompiles the runtime's headers for a target's scripts. Nothing here is public.
#
# g++ takes `X.gch` in place of a file's first `#include <X>`, if it finds one that fits the options, and otherwise
# reads the headers. So the scripts get one more include folder and nothing else, which no compiler cache, clang-tidy
# or clangd objects to. target_precompile_headers() would force the headers on the target's other files too.

# Sets `result` to whether `target` may get precompiled headers, and if so arranges that. ecc must then write the
# sources `<stem>_classic.cpp` and `<stem>_modern.cpp`.
function(_ecc_plan_precompiling target stem result)
  # The headers are compiled with the settings of the target's directory, which must still be open for that.
  get_target_property(home ${target} SOURCE_DIR)
  set(open "${CMAKE_CURRENT_SOURCE_DIR}")
  while(open AND NOT open STREQUAL home)
    get_directory_property(open DIRECTORY "${open}" PARENT_DIRECTORY)
  endwhile()
  set(${result} FALSE PARENT_SCOPE)
  if(open AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_GENERATOR MATCHES "Ninja|Make" AND NOT _ecc_is_runtime_library)
    cmake_language(EVAL CODE
      "cmake_language(DEFER DIRECTORY [==[${home}]==] CALL _ecc_add_precompiler ${target} [==[${stem}]==])")
    set(${result} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Adds `<target>_entities_headers`, which builds the include folder.
function(_ecc_add_precompiler target stem)
  set(objects ${target}_entities_precompiled)
  add_library(${objects} OBJECT EXCLUDE_FROM_ALL)
  add_dependencies(${objects} ${target}_entities_ids)
  if(TARGET es_core_builtins)
    add_dependencies(${objects} es_core_builtins)
  endif()
  set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE OFF UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF
    DISABLE_PRECOMPILE_HEADERS ON AUTOMOC OFF AUTOUIC OFF AUTORCC OFF CXX_SCAN_FOR_MODULES OFF
    LINK_LIBRARIES "" INCLUDE_DIRECTORIES "")
  foreach(tool COMPILER_LAUNCHER CLANG_TIDY CPPCHECK CPPLINT INCLUDE_WHAT_YOU_USE)
    set_property(TARGET ${objects} PROPERTY CXX_${tool})
  endforeach()
  foreach(setting COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES)
    set_property(TARGET ${objects} PROPERTY ${setting} "$<TARGET_PROPERTY:${target},${setting}>")
  endforeach()
  target_include_directories(${objects} SYSTEM PRIVATE "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  get_target_property(type ${target} TYPE)
  set(independent ${CMAKE_CXX_COMPILE_OPTIONS_PIC})
  if(type STREQUAL "EXECUTABLE")
    set(independent ${CMAKE_CXX_COMPILE_OPTIONS_PIE})
  endif()
  target_compile_options(${objects} BEFORE PRIVATE
    "$<$<BOOL:$<TARGET_PROPERTY:${target},POSITION_INDEPENDENT_CODE>>:${independent}>")

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.precompiled/$<CONFIG>")
  set(runtime "$<TARGET_PROPERTY:ecc::core,INTERFACE_INCLUDE_DIRECTORIES>")
  set(outputs "")
  foreach(start classic modern)
    set(source "${stem}_${start}.cpp")
    _ecc_add_generated_source(${objects} "${source}")
    _ecc_set_script_options(${objects} "${source}")
    # With modules on, this would be a header unit.
    set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_OPTIONS -xc++-header -fno-modules-ts)
    set(object "$<FILTER:$<TARGET_OBJECTS:${objects}>,INCLUDE,_${start}\\.cpp\\.[a-z]+$>")
    set(header "${folder}/es/detail/start_${start}.h")
    add_custom_command(OUTPUT "${header}" BYPRODUCTS "${header}.gch" DEPENDS "${object}" COMMENT "" VERBATIM
      COMMAND "${CMAKE_COMMAND}" "-DOBJECT=${object}" "-DHEADER=${header}" "-DRUNTIME=${runtime}"
              -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EccPlacePrecompiled.cmake")
    list(APPEND outputs "${header}")
  endforeach()
  add_custom_target(${target}_entities_headers DEPENDS ${outputs})
  add_dependencies(${target}_entities_headers ${objects})
  cmake_language(EVAL CODE
    "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==] CALL _ecc_use_precompiler ${target} [==[${folder}]==])")
endfunction()

# Sets `result` to whether any of the properties that follow it is true of the target.
function(_ecc_has_any_property target result)
  set(${result} FALSE PARENT_SCOPE)
  foreach(setting IN LISTS ARGN)
    get_target_property(is_set ${target} ${setting})
    if(is_set)
      set(${result} TRUE PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Runs last, when the target's properties are final.
function(_ecc_use_precompiler target folder)
  # g++ takes only one precompiled header, and the target's own comes first.
  _ecc_has_any_property(${target} has_chosen DISABLE_PRECOMPILE_HEADERS PRECOMPILE_HEADERS PRECOMPILE_HEADERS_REUSE_FROM)
  if(has_chosen)
    return()
  endif()
  string(TOUPPER "DEBUG;RELEASE;RELWITHDEBINFO;MINSIZEREL;${CMAKE_BUILD_TYPE};${CMAKE_CONFIGURATION_TYPES}" optimisations)
  list(TRANSFORM optimisations PREPEND INTERPROCEDURAL_OPTIMIZATION_)
  foreach(setting CXX_STANDARD CXX_STANDARD_REQUIRED CXX_EXTENSIONS CXX_VISIBILITY_PRESET VISIBILITY_INLINES_HIDDEN
                  COMPILE_FLAGS ECC_DETERMINISM_FLAGS INTERPROCEDURAL_OPTIMIZATION ${optimisations})
    get_property(value TARGET ${target} PROPERTY ${setting})
    set_property(TARGET ${target}_entities_precompiled PROPERTY ${setting} ${value})
  endforeach()
  add_dependencies(${target} ${target}_entities_headers)
  get_target_property(scripts ${target} ECC_SCRIPT_FILES)
  set_property(SOURCE ${scripts} TARGET_DIRECTORY ${target} APPEND PROPERTY INCLUDE_DIRECTORIES "${folder}")
  # A script with options of its own does without, which is no fault.
  set_property(SOURCE ${scripts} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS -Wno-invalid-pch)
  _ecc_may_import(${target} may_import)
  if(NOT may_import)
    # Newer CMakes turn modules on unasked, and with them g++ takes no precompiled header.
    set_property(SOURCE ${scripts} TARGET_DIRECTORY ${target} PROPERTY CXX_SCAN_FOR_MODULES OFF)
  endif()
endfunction()

# Sets `result` to whether there is a sign that the target's scripts use C++ modules.
function(_ecc_may_import target result)
  set(${result} TRUE PARENT_SCOPE)
  _ecc_has_any_property(${target} asks_for_modules CXX_SCAN_FOR_MODULES CXX_MODULE_SETS CXX_MODULE_STD)
  if(asks_for_modules)
    return()
  endif()
  get_target_property(sources ${target} ECC_SOURCES)
  foreach(source IN LISTS sources)
    if(EXISTS "${source}")
      file(STRINGS "${source}" imports REGEX "^[ \t%{]*import[ \t]" LIMIT_COUNT 1)
      if(imports)
        return()
      endif()
    endif()
  endforeach()
  set(${result} FALSE PARENT_SCOPE)
endfunction()
