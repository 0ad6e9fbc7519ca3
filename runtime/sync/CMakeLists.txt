file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
ecc_add_runtime_library(sync SOURCES ${sources} LINK ecc::scene)
target_link_libraries(es_sync PRIVATE $<BUILD_INTERFACE:es_shared>)
