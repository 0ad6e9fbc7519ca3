file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
ecc_add_runtime_library(level SOURCES ${sources} LINK ecc::scene
                        PACKAGES pugixml PRIVATE_LINK pugixml::pugixml PKG_CONFIG pugixml)
if(TARGET es_level)
  target_link_libraries(es_level PRIVATE $<BUILD_INTERFACE:es_shared>)
endif()
