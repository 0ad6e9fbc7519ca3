#include <es/shared/paths.h>

#ifdef _WIN32
#include <windows.h>
#endif

namespace es::detail {

#ifdef _WIN32

std::filesystem::path to_path(std::string_view text) {
  const int size = static_cast<int>(text.size());
  const bool is_utf8 = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text.data(), size, nullptr, 0) > 0;
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(is_utf8 ? CP_UTF8 : CP_ACP, 0, text.data(), size, wide.data(), size));
  return wide;
}

// The library's own conversion throws over half a surrogate pair, which a file's name may hold.
std::string to_text(const std::filesystem::path &path) {
  const std::wstring wide = path.generic_wstring();
  std::string text(3 * wide.size(), '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                  static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

#else

std::filesystem::path to_path(std::string_view text) { return text; }

std::string to_text(const std::filesystem::path &path) { return path.generic_string(); }

#endif

} // namespace es::detail
