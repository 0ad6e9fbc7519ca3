#!/usr/bin/env bash
# run.sh BUILD WINDOWS_BUILD LIT...: runs the lit tests with the ecc.exe and the runtime of the .zip that `./dev windows` has
# made. LIT is the command for the lit tests, without their build folder.
set -euo pipefail
build=$1 windows=$2 lit=("${@:3}")
here=$(cd "$(dirname "$0")" && pwd)
work=$windows/wine
mingw=(x86_64-w64-mingw32-g++-posix -std=c++20 -static)
# Debian's Wine looks for its server in TMPDIR, which lit would change.
export TMPDIR=${TMPDIR:-/tmp} WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= LC_ALL=C.UTF-8

rm -rf "${work:?}"/{bin,test,package,ecc-*}
mkdir -p "$work"/{bin,test,prefix,drives}
cd "$work"
cmake -E tar xf "$windows"/packages/*.zip
mv ecc-* package
# To the cross compiler, Z:/usr is a relative path.
ln -sfn / drives/Z:
ln -sfn "$build/include" include
ln -sfn "$build/lib" lib
ln -s "$build/test/se1_programs" test

"${mingw[@]}" -municode "$here/host_compiler.cpp" -o host_compiler.exe
# The programs that %native runs. windows/same_output.test shows that ecc.exe writes the same C++ for them.
ls "$build"/test/native_programs.sources/unit*.cpp | xargs -d '\n' -P "$(nproc)" -I {} sh -c 'unit=$1; shift; "$@" -c "$unit" -o "test/${unit##*/}.o"' - {} \
  "${mingw[@]}" -Wa,-mbig-obj -Ipackage/include{,/es/prologue} "-I$here/../../runtime/runner"
"${mingw[@]}" test/unit*.o package/lib/libes_{runner,reload,scene,shell,core}.a -o test/native_programs.exe

# script FILE COMMAND. lit passes on few variables.
script() {
  printf '#!/usr/bin/env bash\nset -o pipefail\n%s\n%s\n' "$(declare -p TMPDIR WINEPREFIX WINEDEBUG WINEDLLOVERRIDES LC_ALL)" "$2" >"$1"
  chmod +x "$1"
}
script bin/wine "exec timeout 600 '$(command -v wine)' \"\$@\""
script bin/ecc-se "exec wine '$work/package/bin/ecc-se.exe' \"\$@\""
# A program's lines end as is usual on Windows. Those of ecc itself are left as they are.
script bin/wine_with_unix_lines 'if [ /dev/fd/1 -ef /dev/fd/2 ]; then both() { "$@" 2>&1; }; else both() { "$@"; }; fi
both wine "$@" | sed -u "s/\r$//"'
script bin/ecc "[ -n \"\${CXX:-}\" ] || export CXX='\"Z:$work/host_compiler.exe\" \"$here/host_compiler.sh\" \"$work/drives\" \"$windows/dependencies/prefix\"'
[ \"\${1:-}\" != lsp ] || exec python3 -B '$here/drive_letters.py' wine '$work/package/bin/ecc.exe' \"\$@\"
[ \"\${1:-}\" = run ] || exec wine '$work/package/bin/ecc.exe' \"\$@\"
exec wine_with_unix_lines '$work/package/bin/ecc.exe' \"\$@\""
script test/native_programs "exec wine_with_unix_lines '$work/test/native_programs.exe' \"\$@\""
for program in "$build"/bin/*; do [ -e "bin/${program##*/}" ] || ln -s "$program" bin; done

# Or else each program would start Wine's services, which would keep its output open.
wineserver -p
trap 'wineserver -k' EXIT
wineboot --init >/dev/null 2>&1
"${lit[@]}" "-Dbuild=$work" "-Dwindows=$windows" "-Dlinux=$build"
