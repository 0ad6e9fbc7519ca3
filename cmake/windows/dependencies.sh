#!/usr/bin/env bash
# dependencies.sh FOLDER: cross-builds the libraries that ecc.exe needs, from Debian's source packages, and gathers them
# in FOLDER/prefix. A step that has been finished is not taken again.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
cd "$1"
prefix=$PWD/prefix

# The system's own mirrors, asked for sources. apt keeps its lists here, so this needs no root and changes no setting.
download() {
  mkdir -p apt/lists/partial apt/parts
  local list options=(-qq -o Dir::Etc::SourceList=/dev/null "-oDir::Etc::SourceParts=$PWD/apt/parts"
    "-oDir::State::Lists=$PWD/apt/lists" "-oDir::Cache=$PWD/apt" "-oAPT::Sandbox::User=$(id -un)")
  for list in /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources; do
    [ ! -e $list ] || sed -E 's/^(Types: )?deb( |$)/\1deb-src\2/' $list >"apt/parts/${list##*/}"
  done
  apt-get "${options[@]}" update
  (cd apt && apt-get "${options[@]}" source --download-only llvm-toolchain-19 antlr4-cpp-runtime pugixml >/dev/null)
  mkdir -p sources/{llvm,antlr,pugixml}
  tar -C sources/llvm --strip-components=1 -xf apt/llvm-toolchain-19_*.orig.tar.* --exclude='*/llvm/test' \
    --no-wildcards-match-slash --wildcards '*/llvm' '*/cmake'
  tar -C sources/antlr -xf apt/antlr4-cpp-runtime_*.orig.tar.*
  tar -C sources/pugixml --strip-components=1 -xf apt/pugixml_*.orig.tar.*
  rm -r apt
}

# configure NAME SOURCE [CMAKE OPTION]...
configure() {
  cmake -S "$2" -B "$1" -G Ninja -Wno-dev --log-level=WARNING --toolchain "$here/../toolchains/mingw-w64.cmake" \
    -DCMAKE_BUILD_TYPE=Release "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG" "-DCMAKE_INSTALL_PREFIX=$prefix" "${@:3}"
}

# LLVM cannot install a part of itself with its CMake package, so its build folder serves as that.
llvm() {
  configure llvm sources/llvm/llvm -DLLVM_HOST_TRIPLE=x86_64-w64-windows-gnu -DLLVM_TARGETS_TO_BUILD= \
    -DLLVM_INCLUDE_{TOOLS,UTILS,TESTS,BENCHMARKS,EXAMPLES,DOCS,RUNTIMES}=OFF -DLLVM_ENABLE_{ZLIB,ZSTD,LIBXML2,WARNINGS}=OFF
  cmake --build llvm --target LLVMSupport LLVMDemangle
}

others() {
  configure others "$here" "-DSOURCES=$PWD/sources"
  cmake --build others
  cmake --install others >/dev/null
}

for step in download others llvm; do
  [ ! -e $step.done ] || continue
  $step
  touch $step.done
done
