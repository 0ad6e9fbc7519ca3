# LLVM 14's JSON.h calls members of std::vector<Value> while Value is incomplete. In C++20 those are constexpr, so
# clang, and with it clang-tidy, instantiates them on the spot and fails. LLVM 15 mended that.
#
# For such a header, this writes a copy into `output_dir` whose calls are instantiated only where they are used.
function(ecc_mend_llvm_json llvm_include_dir output_dir)
  file(READ "${llvm_include_dir}/llvm/Support/JSON.h" header)
  if(NOT header MATCHES "class Array {.*{ return L\\.V == R\\.V; }\n};")
    return()
  endif()
  set(original "${CMAKE_MATCH_0}")
  string(REGEX REPLACE "\n  ((friend|const|Value|iterator|bool|size_t|void)[^\n]* {)" "\n  template <class Late = void> \\1" mended "${original}")
  string(REGEX REPLACE "(template <class Late = void>[^{]*{[ \n]*(return )?)((L\\.)?V)" "\\1late<Late>(\\3)" mended "${mended}")
  string(REPLACE "${original}" "template <class Late, class T> T &late(T &value) { return value; }\n${mended}" header "${header}")
  string(REPLACE "inline bool operator!=(const Array &L, const Array &R) { return !(L == R); }" "" header "${header}")
  file(WRITE "${output_dir}/JSON.h.new" "${header}")
  configure_file("${output_dir}/JSON.h.new" "${output_dir}/llvm/Support/JSON.h" COPYONLY)
endfunction()
