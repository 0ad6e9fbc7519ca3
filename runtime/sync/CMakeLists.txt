file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
ecc_add_runtime_library(sync SOURCES ${sources} LINK ecc::scene)
target_include_directories(es_sync PRIVATE ../core/src)
