add_subdirectory(unit)
if(NOT ECC_BUILDS_COMPILER)
  return()
endif()

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_program(ECC_LIT NAMES lit.py lit llvm-lit HINTS "${ECC_LLVM_TOOLS_DIR}/../build/utils/lit" "${ECC_LLVM_TOOLS_DIR}" REQUIRED)

list(JOIN ECC_SANITIZER_FLAGS " " sanitizer_flags)
string(STRIP "${CMAKE_CXX_COMPILER} ${sanitizer_flags}" cxx)
set(tools "${CMAKE_CURRENT_SOURCE_DIR}/tools")
set(python "${Python3_EXECUTABLE}" -B)
set(toolchain --build "${PROJECT_BINARY_DIR}" "--cxx=${cxx}")

add_library(se1_stand_in STATIC se1_stand_in/engine.cpp)
ecc_enable_warnings(se1_stand_in)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS lit/*.es)
foreach(target native se1)
  add_custom_command(
    OUTPUT ${target}_programs
    COMMAND ${python} "${tools}/batch.py" ${toolchain} ${target} "${CMAKE_CURRENT_BINARY_DIR}/${target}_programs"
    DEPENDS ecc es_core es_scene es_shell es_reload es_runner se1_stand_in ${scripts} tools/batch.py
    COMMENT "Building the lit tests' programs for ${target}"
    VERBATIM)
endforeach()
add_custom_target(lit_programs ALL DEPENDS native_programs se1_programs)

set(lit ${python} "${ECC_LIT}" --succinct --verbose --no-progress-bar
  "-Dcxx=${cxx}" "-Dllvm=${ECC_LLVM_TOOLS_DIR}" "-Darena=$<TARGET_EXISTS:arena>" "${CMAKE_CURRENT_SOURCE_DIR}/lit")
add_test(NAME lit COMMAND ${lit} "-Dbuild=${PROJECT_BINARY_DIR}")
add_test(NAME random_programs COMMAND ${python} "${tools}/differential.py" ${toolchain} --count 6 random)
add_test(NAME lit_programs_through_saves
  COMMAND ${python} "${tools}/reloaded.py" "${CMAKE_CURRENT_BINARY_DIR}/native_programs" reloaded)
add_test(NAME random_edits COMMAND ${python} "${tools}/random_edits.py" ${toolchain} --count 3 edits)
add_test(NAME random_patches COMMAND ${python} "${tools}/random_patches.py" ${toolchain} patches)
add_test(NAME random_strands COMMAND ${python} "${tools}/random_strands.py" ${toolchain} --count 20 strands)
add_test(NAME many_random_strands CONFIGURATIONS Full
  COMMAND ${python} "${tools}/random_strands.py" ${toolchain} --first-seed 100 --count 500 many_strands)
add_test(NAME random_values COMMAND ${python} "${tools}/random_values.py" ${toolchain} values)
add_test(NAME many_random_values CONFIGURATIONS Full
  COMMAND ${python} "${tools}/random_values.py" ${toolchain} --seed 100 --count 150 values)
add_test(NAME editor_views CONFIGURATIONS Full
  COMMAND ${python} "${tools}/editor_views.py" --build "${PROJECT_BINARY_DIR}" views)
add_test(NAME value_messages COMMAND ${python} "${tools}/value_messages.py" --build "${PROJECT_BINARY_DIR}")
add_test(NAME library_names COMMAND ${python} "${tools}/library_names.py" ${toolchain} class)
add_test(NAME library_names_in_all_forms CONFIGURATIONS Full
  COMMAND ${python} "${tools}/library_names.py" ${toolchain} trait event enum c++)
if(TARGET lockstep_player)
  add_test(NAME three_processes COMMAND ${python} "${tools}/three_processes.py" $<TARGET_FILE:lockstep_player> 10000)
  set_tests_properties(three_processes PROPERTIES TIMEOUT 600)
endif()
add_test(NAME many_random_edits CONFIGURATIONS Full
  COMMAND ${python} "${tools}/random_edits.py" ${toolchain} --first-seed 100 --count 60 many_edits)
add_test(NAME many_random_patches CONFIGURATIONS Full
  COMMAND ${python} "${tools}/random_patches.py" ${toolchain} --first-seed 100 --count 60 --editions 5 many_patches)
add_test(NAME many_random_programs CONFIGURATIONS Full
  COMMAND ${python} "${tools}/differential.py" ${toolchain} --first-seed 100 --count 200 many_random)

# An instrumented runtime needs flags that a user's project does not have.
if(ECC_INSTALL AND NOT ECC_SANITIZE)
  add_test(NAME install COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --prefix "installed here")
  set_tests_properties(install PROPERTIES FIXTURES_SETUP installed)
  foreach(generator "Ninja" "Ninja Multi-Config" "Unix Makefiles")
    string(MAKE_C_IDENTIFIER "rules ${generator}" name)
    set(when "")
    if(NOT generator STREQUAL "Ninja")
      set(when CONFIGURATIONS Full)
    endif()
    add_test(NAME ${name} ${when} COMMAND ${python} "${tools}/build_rules.py" "installed here" ${name} "${generator}")
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED installed)
  endforeach()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_test(NAME precompiled_headers CONFIGURATIONS Full
      COMMAND ${python} "${tools}/precompiled_headers.py" "installed here" precompiled)
    set_tests_properties(precompiled_headers PROPERTIES FIXTURES_REQUIRED installed)
  endif()
  foreach(way find_package makefile tarball deb ccache add_subdirectory fetch_content windows windows_reload
    libcxx odd_builds box2d gdb)
    set(when "")
    if(NOT way MATCHES "find_package|makefile")
      set(when CONFIGURATIONS Full)
    endif()
    add_test(NAME use_${way} ${when}
      COMMAND bash "${tools}/use_ecc.sh" ${way} "${PROJECT_BINARY_DIR}" "${CMAKE_CURRENT_BINARY_DIR}/installed here" ${lit})
    set_tests_properties(use_${way} PROPERTIES FIXTURES_REQUIRED installed RESOURCE_LOCK packaging TIMEOUT 1800)
  endforeach()
  # After `./dev windows`.
  add_test(NAME lit_under_wine CONFIGURATIONS Full
    COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/wine/run.sh" "${PROJECT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}/build-windows" ${lit})
  set_tests_properties(lit_under_wine PROPERTIES RESOURCE_LOCK packaging TIMEOUT 3600)
  file(GLOB how_to CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/how-to/*.md")
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/manual")
  add_test(NAME manual_steps CONFIGURATIONS Full WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/manual"
    COMMAND ${python} "${tools}/follow_manual.py" --prefix "../installed here" "${PROJECT_SOURCE_DIR}/docs/tutorial.md" ${how_to})
  add_test(NAME manual_reference CONFIGURATIONS Full
    COMMAND ${python} "${tools}/reference_examples.py" manual/reference --prefix "installed here")
  set_tests_properties(manual_steps manual_reference PROPERTIES FIXTURES_REQUIRED installed TIMEOUT 1800)
endif()

add_subdirectory(fuzz)
