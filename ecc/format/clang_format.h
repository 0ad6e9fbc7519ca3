#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ecc::format {

/// What the formatter itself needs to know of a `.clang-format`.
struct Style {
  bool isDisabled = false;
  /// 0 for none.
  std::size_t columnLimit = 0;
  std::size_t tabWidth = 0;
  std::size_t spacesBeforeTrailingComments = 1;
  std::vector<std::string> whitespaceSensitiveMacros;
};

/// The path of the program of this name or path, or with an empty one of `clang-format` or else the newest
/// `clang-format-N`. Throws `FormatError`.
std::string findClangFormat(const std::string &name);

/// clang-format with the style of one script, less the options that change more than white space. Its members
/// throw `FormatError`.
class ClangFormat {
public:
  ClangFormat(std::string program, std::string script);

  const Style &style() const { return style_; }
  std::string layOut(std::string_view cpp) const;

private:
  std::string run(const std::vector<std::string> &arguments, std::string_view input) const;
  void readOption(std::string_view key, std::string_view value);

  std::string program_;
  std::string script_;
  /// As YAML.
  std::string configuration_;
  Style style_;
};

} // namespace ecc::format
