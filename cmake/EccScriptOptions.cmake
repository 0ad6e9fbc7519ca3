# The compiler's and the linker's options for scripts. Nothing here is public but the property.

define_property(TARGET PROPERTY ECC_DETERMINISM_FLAGS INHERITED
  BRIEF_DOCS "ON, SCRIPTS or OFF" FULL_DOCS "Which of the target's files get ecc's options about arithmetic")

function(_ecc_determinism_flags result)
  # A fused multiply-add rounds differently, and only some machines have one.
  set(flags "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off>")
  # g++ 12.2 leaves out the rounding in `double(float(x))` where it vectorises two of them. 12.4 does not.
  set(is_affected "$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<VERSION_LESS:$<CXX_COMPILER_VERSION>,12.4>>")
  set(${result} "${flags}$<$<BOOL:${is_affected}>:$<SEMICOLON>-fno-tree-slp-vectorize>" PARENT_SCOPE)
endfunction()

function(_ecc_set_script_options target file)
  _ecc_determinism_flags(determinism)
  # A script error is an exception, which must undo the script's locals on its way to the runtime.
  set_property(SOURCE "${file}" TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS
    "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:$<$<NOT:$<STREQUAL:${CMAKE_CXX_SIMULATE_ID},MSVC>>:-fexceptions>>"
    "$<$<STREQUAL:$<UPPER_CASE:$<TARGET_PROPERTY:ECC_DETERMINISM_FLAGS>>,SCRIPTS>:${determinism}>")
endfunction()

# Makes a MODULE library one that es::Reloader can load.
function(_ecc_make_reloadable target catalog)
  set_property(SOURCE "${catalog}" TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_DEFINITIONS ES_RELOADABLE)
  # With g++'s unique symbols a library is never unloaded, and the next build would use its inline variables.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique>)
  # Or else an inline function would give way to the program's older copy of it.
  set_property(TARGET ${target} PROPERTY VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# The library gets its runtime, and the engine's functions and headers, from the program that loads it.
function(_ecc_link_to_host target host)
  set_property(TARGET ${host} PROPERTY ENABLE_EXPORTS ON)
  set_property(TARGET ${host} APPEND PROPERTY LINK_LIBRARIES ecc::reload)
  # Linking the program's target would put a second copy of each of its archives into the library.
  add_dependencies(${target} ${host})
  foreach(setting INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES)
    set_property(TARGET ${target} APPEND PROPERTY ${setting}
      "$<TARGET_PROPERTY:${host},INTERFACE_${setting}>" "$<TARGET_PROPERTY:ecc::core,INTERFACE_${setting}>")
  endforeach()
  get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
  list(REMOVE_ITEM libraries ecc::core)
  if(WIN32)
    list(APPEND libraries "$<TARGET_LINKER_FILE:${host}>")
  endif()
  set_property(TARGET ${target} PROPERTY LINK_LIBRARIES ${libraries})
endfunction()
