#ifdef _WIN32

#include "platform.h"

#include <es/error.h>

#include <windows.h>

namespace es::detail::platform {

// The times of mingw-w64's std::filesystem are whole seconds.
std::optional<FileStamp> stamp_of(const std::filesystem::path &path) {
  WIN32_FILE_ATTRIBUTE_DATA data{};
  if (!GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &data)) return std::nullopt;
  return FileStamp{data.ftLastWriteTime.dwHighDateTime, data.ftLastWriteTime.dwLowDateTime,
                   data.nFileSizeHigh, data.nFileSizeLow};
}

// The loader checks this itself.
bool is_cut_short(std::string_view /*start*/, std::uint64_t /*size*/) { return false; }

void *open_library(const std::filesystem::path &path) {
  // Without this, a bad file opens a dialogue and stops the game.
  DWORD mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
  const HMODULE handle = LoadLibraryExW(path.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
  const DWORD code = GetLastError();
  SetThreadErrorMode(mode, nullptr);
  if (handle != nullptr) return handle;
  const char *reason = code == ERROR_BAD_EXE_FORMAT   ? "it is no DLL for this machine"
                       : code == ERROR_MOD_NOT_FOUND  ? "a DLL that it needs is missing"
                       : code == ERROR_PROC_NOT_FOUND ? "it needs a symbol that the running program lacks"
                                                      : "Windows refuses it";
  throw Error(reason + (" (error " + std::to_string(code) + ")"));
}

void close_library(void *handle) { FreeLibrary(static_cast<HMODULE>(handle)); }

void *find_symbol(void *handle, const char *name) {
  return reinterpret_cast<void *>(GetProcAddress(static_cast<HMODULE>(handle), name));
}

const void *base_of(const void *address) {
  HMODULE module = nullptr;
  constexpr DWORD kFlags =
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
  return address != nullptr && GetModuleHandleExW(kFlags, static_cast<LPCWSTR>(address), &module) ? module
                                                                                                  : nullptr;
}

} // namespace es::detail::platform

#endif
