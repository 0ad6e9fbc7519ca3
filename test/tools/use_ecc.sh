#!/usr/bin/env bash
# use_ecc.sh WAY BUILD PREFIX LIT...: builds and runs a copy of examples/door outside the checkout, in one of the ways that
# docs/cmake.md describes. LIT is the command for the lit tests, without their build folder.
set -euo pipefail
way=$1 build=$2 prefix=$3 lit=("${@:4}")
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$root/examples/door" door

expect_door() { "$@" | tr -d '\r' | grep -c -x -e 'door: 100% open' -e 'door: closed' | grep -x 2; }
build_door() { cmake -S door -B out -G Ninja --log-level=WARNING "$@" && cmake --build out; }

# What a package must offer, wherever it is.
try_package() {
  [ -z "$(ldd "$1/bin/ecc" 2>&1 | grep -v -e linux-vdso -e 'lib[cm]\.so' -e ld-linux -e "not a dynamic")" ]
  "$1/bin/ecc" run --ticks 1 door/SleepyGuard.es | grep 'guard: all quiet'
  "$1/bin/ecc-se" door/Guard.es -o classic
  test -e classic/door/Guard_tables.h
  build_door "-DCMAKE_PREFIX_PATH=$1"
  expect_door out/door
}

case $way in
  find_package)
    try_package "$prefix"
    # Each entry of the man page has a description, in any layout of CLI11's.
    page=$prefix/share/man/man1/ecc.1
    grep -A 1 -x -F '\fB\-\-file\-prefix\-map OLD=NEW ...\fR' "$page" | grep -F 'In the output, call the folder OLD by the name NEW'
    grep -A 1 -F '\fB\-j, \-\-jobs N\fR' "$page" | grep -F 'Work on N files at once'
    [ -z "$(grep -x -F '\&' "$page")" ]
    ;;
  makefile)
    cp -r "$prefix" ecc
    sed -n '/^```make$/,/^```$/p' "$root/docs/cmake.md" | grep -v '^```' > door/Makefile
    export PKG_CONFIG_PATH=$work/ecc/lib/pkgconfig
    make -C door -j 2
    expect_door door/door
    make -C door --question
    # A script that another uses is renamed, one is named like a header of the system, and then that one goes.
    mv door/Guard.es door/Sentry.es
    sed -i 's/"Guard\(\.h\)\?"/"Sentry\1"/' door/*.es door/main.cpp
    printf '900\nclass CRope : CEntity { procedures: Main() { return; } };\n' > door/string.es
    make -C door -j 2
    expect_door door/door
    rm door/string.es
    make -C door -j 2
    expect_door door/door
    make -C door --question
    ;;
  tarball)
    cpack --config "$build/CPackConfig.cmake" -G TGZ -B packages
    tar -xf packages/*.tar.gz
    mv ecc-* "moved away"
    try_package "$work/moved away"
    # The larger example finds the optional libraries too.
    cp -r "moved away/share/doc/ecc/examples/arena" arena
    cmake -S arena -B arena/out -G Ninja "-DCMAKE_PREFIX_PATH=$work/moved away" && cmake --build arena/out
    env -u DISPLAY -u WAYLAND_DISPLAY arena/out/arena | grep 'the arena is cleared'
    ;;
  deb)
    cpack --config "$build/CPackConfig.cmake" -G DEB -B packages
    [ -z "$(dpkg-deb --field packages/*.deb Depends | grep -v -x -e 'libc6 ([^,]*)' -e '')" ]
    dpkg-deb --extract packages/*.deb system
    try_package "$work/system/usr"
    ;;
  ccache)
    export CCACHE_DIR=$work/cache CCACHE_BASEDIR=$work
    sed -i 's|^\(add_entity_sources(.*\))|\1 FILE_PREFIX_MAP "${CMAKE_SOURCE_DIR}=." "${CMAKE_BINARY_DIR}=out")|' door/CMakeLists.txt
    for checkout in one "and another/one"; do
      mkdir -p "$checkout" && cp -r door "$checkout"
      ccache --zero-stats
      (cd "$checkout" && CCACHE_BASEDIR=$PWD build_door "-DCMAKE_PREFIX_PATH=$prefix" -DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    done
    [ -z "$(grep -r -l -F "$work" --include='*.cpp' --include='*.h' one/out/door.entities)" ]
    ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { hits += $2 } END { print hits, "hits"; exit hits != 6 }'
    ;;
  add_subdirectory)
    # With a compiler given, neither Java, ANTLR nor LLVM is looked for.
    build_door "-DECC_SOURCE_DIR=$root" "-DECC_EXECUTABLE=$build/bin/ecc"
    [ -z "$(grep -i -e antlr -e LLVM_DIR out/CMakeCache.txt)" ]
    expect_door out/door
    ;;
  fetch_content)
    # A repository of the files as they are now, committed or not.
    mkdir origin && git -C "$root" ls-files -z --cached --others --exclude-standard | tar -C "$root" --null -T - -c | tar -C origin -x
    git -C origin init -q -b main && git -C origin add . && git -C origin -c user.name=test -c user.email=test@localhost commit -q -m test
    sed -i "/^project/a include(FetchContent)\\nFetchContent_Declare(ecc GIT_REPOSITORY file://$work/origin GIT_TAG main)\\nFetchContent_MakeAvailable(ecc)" door/CMakeLists.txt
    # This is a second build of the compiler anyway, so it takes the oldest LLVM where Debian's is installed.
    oldest=/usr/lib/llvm-14/lib/cmake/llvm
    if [ -d $oldest ]; then build_door -DLLVM_DIR=$oldest; else build_door; fi
    expect_door out/door
    # That ecc goes through the lit tests, with the runtime and the programs of the main build.
    mkdir -p layout/bin layout/test
    ln -s "$build"/{include,lib} layout && ln -s "$build"/test/*_programs layout/test && ln -s "$build"/bin/* layout/bin
    cp --remove-destination out/_deps/ecc-build/bin/ecc{,-se} layout/bin
    "${lit[@]}" "-Dbuild=$work/layout"
    ;;
  windows)
    # <windows.h> comes before our headers in the first round, and after them in the second.
    printf '#include <es/world.h>\n#include <es/saves.h>\n#include <es/scene/host.h>\n#include <es/shell/console.h>\n#include <es/sync/session.h>\n#include "Door.h"\n#include <windows.h>\nDWORD ring(CDoor &door, CSoundObject &bell) { door.PlaySound(bell, 1, 0); return GetTickCount(); }\n' > door/after.cpp
    echo 'target_sources(door PRIVATE after.cpp)
      target_link_libraries(door PRIVATE ecc::shell ecc::sync)
      target_compile_options(door PRIVATE -Wall -Werror "$<$<BOOL:${WINDOWS_FIRST}>:-includewindows.h>")' >> door/CMakeLists.txt
    for first in ON OFF; do
      build_door --toolchain "$root/cmake/toolchains/mingw-w64.cmake" "-DECC_SOURCE_DIR=$root" "-DECC_EXECUTABLE=$build/bin/ecc" -DWINDOWS_FIRST=$first
      WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= expect_door wine out/door.exe
    done
    WINEPREFIX=$work/wine wineserver -w
    ;;
  windows_reload)
    cmake -S "$root/test/unit/reload" -B out -G Ninja --log-level=WARNING --toolchain "$root/cmake/toolchains/mingw-w64.cmake" \
      "-DECC_SOURCE_DIR=$root" "-DECC_EXECUTABLE=$build/bin/ecc"
    cmake --build out
    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
    wine out/reload_tests.exe out/lib{first,second,unfit}_edition.dll | grep 'all reloads went well'
    wineserver -w
    ;;
  libcxx)
    # The system's LLVM, ANTLR and GoogleTest are built for libstdc++, so the compiler is compiled but not linked.
    cmake -S "$root" -B out -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS=-stdlib=libc++ \
      -DCMAKE_BUILD_TYPE=None -DECC_BUILD_TESTS=OFF -DECC_WERROR=ON -DLLVM_DIR=/usr/lib/llvm-19/lib/cmake/llvm \
      -DECC_CROSS_BUILD_COMPILER=ON "-DECC_EXECUTABLE=$build/bin/ecc"
    cmake --build out --target ecc_compiler ecc_runtime door
    expect_door out/bin/door
    # The console reads real numbers.
    cp "$build/bin/ecc" out/bin
    printf '1\nclass CLamp : CEntity { properties: 1 FLOAT m_fGlow = 0, procedures: Main() { return; } };\n' > Lamp.es
    printf 'set 1 m_fGlow 1.25e1\nget 1 m_fGlow\n' | CXX="clang++-19 -stdlib=libc++" out/bin/ecc run --console Lamp.es | grep -F 12.5
    ;;
  odd_builds)
    # The build folder is inside the source folder.
    cp -r "$root/test/projects/odd_builds" odd
    cmake -S odd -B odd/build -G Ninja --log-level=WARNING "-DCMAKE_PREFIX_PATH=$prefix" -DCMAKE_BUILD_TYPE=Debug
    cmake --build odd/build
    odd/build/app | tr '\n' ' ' | grep -x 'Flag Vent Mill 12 Cheats 2 '
    has_flags() { ninja -C odd/build -t commands | grep -E -e "-c .*/$1\$" | grep -c -e -ffp-contract=off || true; }
    [ "$(has_flags Flag.cpp) $(has_flags Dial.cpp) $(has_flags main.cpp) $(has_flags macros.cpp)" = '1 1 0 0' ]
    ;;
  box2d)
    cp -r "$prefix/share/doc/ecc/examples/box2d" box2d
    cmake -S box2d -B out -G Ninja --log-level=WARNING "-DCMAKE_PREFIX_PATH=$prefix" "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror"
    cmake --build out
    out/crates_tests
    coproc timeout 900 out/crates
    await() { while read -r line; do echo "$line"; [[ $line != *$1* ]] || return 0; done <&"${COPROC[0]}"; return 1; }
    await '1 smashed'
    printf s >&"${COPROC[1]}" && await saved
    sed -i 's/%d smashed/%d in splinters/' box2d/scripts/Yard.es
    cmake --build out --target scripts
    await reloaded
    printf l >&"${COPROC[1]}" && await 'loaded, with'
    await '2 in splinters'
    game=$COPROC_PID
    printf q >&"${COPROC[1]}" && wait "$game"
    ;;
  gdb)
    cmake -S "$root/test/projects/debugged" -B out -G Ninja --log-level=WARNING "-DCMAKE_PREFIX_PATH=$prefix" -DCMAKE_BUILD_TYPE=Debug
    cmake --build out
    commands=$root/test/projects/debugged/commands.gdb
    debug() { gdb -nx -batch -x "$prefix/share/ecc/ecc_gdb.py" "$@" 2>&1; }
    { debug -x "$commands" out/debugged || true; debug -ex es-strands out/debugged core; } |
      PATH=$PATH:$(sed -n 's/^-Dllvm=//p' < <(printf '%s\n' "${lit[@]}")) FileCheck "$commands" --implicit-check-not=Python
    ;;
  *) echo "there is no way '$way'" >&2; exit 2 ;;
esac
