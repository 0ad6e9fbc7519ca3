file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
ecc_add_runtime_library(sync SOURCES ${sources})
target_include_directories(es_sync PRIVATE ../core/src)
