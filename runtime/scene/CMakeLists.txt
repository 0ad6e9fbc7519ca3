file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
ecc_add_runtime_library(scene SOURCES ${sources})
