file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
ecc_add_runtime_library(shell SOURCES ${sources})
target_include_directories(es_shell PRIVATE ../core/src)
