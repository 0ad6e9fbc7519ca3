# All that builds and tests ecc, for systems whose own ANTLR tool and runtime do not fit each other.
# ./dev uses it there by itself. By hand: micromamba create -f environment.yml && micromamba activate ecc
name: ecc
channels:
  - conda-forge
dependencies:
  - antlr=4.13
  - antlr-cpp-runtime=4.13
  - benchmark
  - clang-format
  - cli11
  - cmake>=3.21
  - fmt
  # antlr-cpp-runtime overwrites GoogleTest's headers and CMake files with those of 1.11, so no other version works.
  - gmock=1.11
  - gtest=1.11
  - gxx=12
  - lit
  - llvmdev
  - make
  - ninja
  - pkg-config
  - pugixml
  - python
