find_package(GTest REQUIRED)

add_subdirectory(runtime)
if(NOT ECC_EXECUTABLE)
  add_subdirectory(compiler)
endif()
