# A step of the build. It puts the precompiled header OBJECT where g++ takes it for HEADER, and writes HEADER.
# es/detail/start_classic.h says what that is for. RUNTIME lists the runtime's include folders.

cmake_minimum_required(VERSION 3.21)
set(hashes "")
foreach(folder IN LISTS RUNTIME)
  file(GLOB_RECURSE headers "${folder}/es/*.h")
  foreach(header IN LISTS headers)
    file(MD5 "${header}" hash)
    list(APPEND hashes ${hash})
  endforeach()
endforeach()
# A compiler cache may go by the dependencies alone, so the text changes with the runtime, and with nothing else.
string(MD5 hash "${hashes}")
file(WRITE "${HEADER}" "// ${hash}\n")
file(REMOVE "${HEADER}.gch")
file(CREATE_LINK "${OBJECT}" "${HEADER}.gch" COPY_ON_ERROR)
