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
    DEPENDS ecc es_core es_scene es_shell es_runner se1_stand_in ${scripts} tools/batch.py
    COMMENT "Building the lit tests' programs for ${target}"
    VERBATIM)
endforeach()
add_custom_target(lit_programs ALL DEPENDS native_programs se1_programs)

add_test(NAME lit COMMAND ${python} "${ECC_LIT}" --succinct --verbose --no-progress-bar
  "-Dbuild=${PROJECT_BINARY_DIR}" "-Dcxx=${cxx}" "-Dllvm=${ECC_LLVM_TOOLS_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/lit")
add_test(NAME random_programs COMMAND ${python} "${tools}/differential.py" ${toolchain} --count 25 random)
add_test(NAME lit_programs_through_saves
  COMMAND ${python} "${tools}/reloaded.py" "${CMAKE_CURRENT_BINARY_DIR}/native_programs" reloaded)
add_test(NAME random_edits COMMAND ${python} "${tools}/random_edits.py" ${toolchain} --count 8 edits)
if(TARGET lockstep_player)
  add_test(NAME three_processes COMMAND ${python} "${tools}/three_processes.py" $<TARGET_FILE:lockstep_player> 10000)
  set_tests_properties(three_processes PROPERTIES TIMEOUT 600)
endif()
add_test(NAME many_random_edits CONFIGURATIONS Full
  COMMAND ${python} "${tools}/random_edits.py" ${toolchain} --first-seed 100 --count 60 many_edits)
add_test(NAME many_random_programs CONFIGURATIONS Full
  COMMAND ${python} "${tools}/differential.py" ${toolchain} --first-seed 100 --count 200 many_random)

add_subdirectory(fuzz)
