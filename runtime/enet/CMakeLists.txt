ecc_add_runtime_library(enet SOURCES src/enet.cpp LINK ecc::sync
                        PACKAGES ENet PRIVATE_LINK ENet::ENet PKG_CONFIG libenet)
