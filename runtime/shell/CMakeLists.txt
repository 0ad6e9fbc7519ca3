file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
ecc_add_runtime_library(shell SOURCES ${sources})
target_link_libraries(es_shell PRIVATE $<BUILD_INTERFACE:es_shared>)
