# What the compiler and the runtime must agree on. It needs only the standard library and is not installed, so each of
# the two compiles the sources into its own archive.
add_library(ecc_common INTERFACE)
target_include_directories(ecc_common INTERFACE include)
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
set(ECC_COMMON_SOURCES ${sources} PARENT_SCOPE)
