file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
ecc_add_runtime_library(reload SOURCES ${sources} PRIVATE_LINK ${CMAKE_DL_LIBS})
target_link_libraries(es_reload PRIVATE $<BUILD_INTERFACE:es_shared>)

# The scripts' library calls the runtime of the program that loads it. So a program that links this exports its symbols,
# and _ecc_link_whole_into_hosts() gives it all of each library.
set_target_properties(es_reload PROPERTIES INTERFACE_ECC_LOADS_SCRIPTS ON COMPATIBLE_INTERFACE_BOOL ECC_LOADS_SCRIPTS)
set(export -rdynamic)
if(MSVC)
  # Its linker cannot export everything, so there a library of scripts finds no runtime.
  set(export "")
elseif(WIN32)
  # A DLL that is linked with -static has the compiler's libraries itself.
  set(export "SHELL:-Xlinker --export-all-symbols -Xlinker --exclude-libs=libgcc_eh.a:libpthread.a:libwinpthread.a")
endif()
target_link_options(es_reload INTERFACE "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${export}>")
