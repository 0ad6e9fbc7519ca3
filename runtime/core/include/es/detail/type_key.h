// Telling types apart without RTTI, and across the libraries of a program.
#pragma once

#include <cstdint>
#include <string_view>

namespace es::detail {

/// As the C++ compiler spells it.
template <class T> constexpr auto type_name() {
#if defined(__GNUC__) || defined(__clang__)
  const std::string_view text = __PRETTY_FUNCTION__;
  const std::size_t begin = text.find("T = ") + 4;
  return text.substr(begin, text.size() - 1 - begin);
#else
  const std::string_view text = __FUNCSIG__;
  const std::size_t begin = text.find("type_name<") + 10;
  return text.substr(begin, text.rfind('>') - begin);
#endif
}

/// A DLL, or a library with hidden symbols, has its own copy of each inline variable. So where the address of
/// one stands for a type, this decides if two addresses differ.
template <class T> constexpr std::uint64_t type_key() {
  std::uint64_t key = 0xCBF29CE484222325;
  for (const char letter : type_name<T>()) key = (key ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
  return key;
}

} // namespace es::detail
