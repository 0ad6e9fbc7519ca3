# Finds LLVM and defines the target ecc_llvm_support. LLVM_DIR chooses among several; the default is the newest.

# LLVM's package compiles C to look for the libraries that it needs.
enable_language(C)
set(CMAKE_FIND_PACKAGE_SORT_ORDER NATURAL)
set(CMAKE_FIND_PACKAGE_SORT_DIRECTION DEC)
# It takes a version that is asked for as the only one that will do.
find_package(LLVM REQUIRED CONFIG)
set(oldest 14)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # clang cannot compile LLVM 14's JSON.h as C++20.
  set(oldest 15)
endif()
if(LLVM_VERSION_MAJOR LESS oldest)
  message(FATAL_ERROR "With this C++ compiler ecc needs LLVM ${oldest} or newer, but ${LLVM_DIR} has ${LLVM_VERSION}. "
                      "Install one (on Debian: apt install llvm-19-dev) and name its CMake folder in LLVM_DIR.")
endif()

# The archives alone. Their targets would also link Z3, zlib and zstd, which ecc does not use and must not need.
add_library(ecc_llvm_support INTERFACE)
# Debian's folder holds links to these two, beside a cxxabi.h of libc++'s that would hide the compiler's own.
foreach(folder IN LISTS LLVM_INCLUDE_DIRS)
  foreach(part llvm llvm-c)
    file(REAL_PATH "${folder}/${part}" real)
    cmake_path(GET real PARENT_PATH parent)
    target_include_directories(ecc_llvm_support SYSTEM INTERFACE "${parent}")
  endforeach()
endforeach()
target_link_libraries(ecc_llvm_support INTERFACE $<TARGET_FILE:LLVMSupport> $<TARGET_FILE:LLVMDemangle> Threads::Threads)
if(WIN32)
  target_link_libraries(ecc_llvm_support INTERFACE psapi shell32 ole32 uuid advapi32 ws2_32 ntdll)
endif()
if(LLVM_ENABLE_TERMINFO)
  find_library(ECC_TERMINFO NAMES libtinfo.a tinfo NAMES_PER_DIR REQUIRED)
  target_link_libraries(ecc_llvm_support INTERFACE "${ECC_TERMINFO}")
endif()
