find_package(benchmark REQUIRED)

add_executable(runtime_bench main.cpp allocation_count.cpp dispatch.cpp snapshots.cpp timers.cpp traits.cpp)
add_entity_sources(runtime_bench Patroller.es Sleeper.es Dispatcher.es Drifting.es)
target_link_libraries(runtime_bench PRIVATE benchmark::benchmark)
ecc_enable_warnings(runtime_bench)
