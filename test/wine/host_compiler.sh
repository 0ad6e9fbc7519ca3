#!/usr/bin/env bash
# host_compiler.sh RESULT DRIVES LIBRARIES ARGUMENT...: the other half of host_compiler.cpp.
result=${1#Z:} drives=$2 libraries=$3
shift 3
ln -sfn "$WINEPREFIX/drive_c" "$drives/C:"
arguments=("${@//Z:\///}")
x86_64-w64-mingw32-g++-posix "${arguments[@]//C:\//$drives/C:/}" -idirafter "$drives" "-L$libraries/lib" >"$result.messages" 2>&1
echo $? >"$result.part"
mv "$result.part" "$result.code"
