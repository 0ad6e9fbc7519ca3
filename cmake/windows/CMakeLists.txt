# The libraries of ecc.exe other than LLVM, for dependencies.sh.
cmake_minimum_required(VERSION 3.21)
project(ecc_windows_dependencies CXX)

# ANTLR's own build downloads a library, and makes a DLL too.
set(antlr "${SOURCES}/antlr/runtime/src")
file(GLOB_RECURSE sources "${antlr}/*.cpp")
add_library(antlr4-runtime STATIC ${sources})
target_include_directories(antlr4-runtime PRIVATE "${antlr}")
target_compile_definitions(antlr4-runtime PRIVATE ANTLR4CPP_STATIC)
target_compile_options(antlr4-runtime PRIVATE -w)
set_target_properties(antlr4-runtime PROPERTIES CXX_STANDARD 14 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# It includes <windows.h>, whose macros the other files cannot bear.
set_source_files_properties("${antlr}/support/guid.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
install(TARGETS antlr4-runtime)
install(DIRECTORY "${antlr}/" DESTINATION include/antlr4-runtime FILES_MATCHING PATTERN *.h)

add_subdirectory("${SOURCES}/pugixml" pugixml)

# These two are only headers. They are copied, since the rest of /usr/include is not for Windows.
install(DIRECTORY /usr/include/fmt /usr/include/CLI DESTINATION include)
foreach(package IN ITEMS "fmt;fmt-header-only;FMT_HEADER_ONLY" "CLI11;CLI11;")
  list(POP_FRONT package name target)
  file(CONFIGURE OUTPUT ${name}Config.cmake @ONLY CONTENT [[
add_library(@name@::@target@ INTERFACE IMPORTED)
target_include_directories(@name@::@target@ INTERFACE "@CMAKE_INSTALL_PREFIX@/include")
target_compile_definitions(@name@::@target@ INTERFACE @package@)
]])
  install(FILES "${PROJECT_BINARY_DIR}/${name}Config.cmake" DESTINATION lib/cmake/${name})
endforeach()
