find_package(benchmark REQUIRED)

add_executable(runtime_bench main.cpp crowd.cpp dispatch.cpp snapshots.cpp strands.cpp timers.cpp traits.cpp
  movers.cpp)
add_entity_sources(runtime_bench Crowd.es Patroller.es Sleeper.es Dispatcher.es Drifting.es Rover.es Idler.es
  Awaiter.es Racer.es)
target_link_libraries(runtime_bench PRIVATE ecc::sync benchmark::benchmark)
ecc_enable_warnings(runtime_bench)
if(TARGET es_level)
  target_sources(runtime_bench PRIVATE levels.cpp)
  add_entity_sources(runtime_bench Relay.es)
  target_link_libraries(runtime_bench PRIVATE ecc::level)
endif()
ecc_unite_folders(runtime_bench)
# Apart, so that its operator new is not inlined into what is timed.
target_sources(runtime_bench PRIVATE allocation_count.cpp)
