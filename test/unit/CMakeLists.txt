find_package(GTest REQUIRED)

# Optimising GoogleTest's macros takes far longer than running them. What they test is optimised as usual.
add_compile_options(-O0)
add_compile_definitions("ECC_SCRATCH_DIR=\"${CMAKE_CURRENT_BINARY_DIR}/scratch\"")
set(CMAKE_UNITY_BUILD ${ECC_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_subdirectory(runtime)
add_subdirectory(saves)
add_subdirectory(libraries)
add_subdirectory(values)
add_subdirectory(host)
add_subdirectory(reload)
if(ECC_BUILDS_COMPILER)
  add_subdirectory(compiler)
endif()
