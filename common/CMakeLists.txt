# What the compiler and the runtime must agree on. It is headers only, needs only the standard library, and is not
# installed.
add_library(ecc_common INTERFACE)
target_include_directories(ecc_common INTERFACE include)
