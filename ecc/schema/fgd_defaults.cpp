#include "schema/fgd_defaults.h"

#include "source/utf8.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <cmath>
#include <limits>

namespace ecc::schema {
namespace {

std::string compactSpelling(const Written &value) {
  std::string spelling = value.tokens.spelling(value.range);
  std::erase_if(spelling, [](char c) { return c == ' ' || c == '\''; });
  return spelling;
}

/// The value of an integer literal with any sign.
std::optional<std::int64_t> wholeOf(const Written &value) {
  const std::string spelling = compactSpelling(value);
  if (spelling == "TRUE" || spelling == "true") return 1;
  if (spelling == "FALSE" || spelling == "false") return 0;
  llvm::StringRef digits = llvm::StringRef(spelling).rtrim("uUlL");
  digits.consume_front("+");
  std::int64_t whole = 0;
  if (digits.getAsInteger(0, whole)) return std::nullopt;
  // A literal that is unsigned, by its suffix or by its size in another base, wraps round instead.
  const bool mayWrap = spelling.find_first_of("uU") != std::string::npos ||
                       (spelling.starts_with("-0") && whole <= std::numeric_limits<std::int32_t>::min());
  return whole < 0 && mayWrap ? std::nullopt : std::optional(whole);
}

std::optional<double> realOf(const Written &value) {
  if (const std::optional<std::int64_t> whole = wholeOf(value)) return static_cast<double>(*whole);
  const std::string spelling = compactSpelling(value);
  const llvm::StringRef digits = llvm::StringRef(spelling).rtrim("fF");
  double real = 0;
  if (digits.find_first_of(".eE") == llvm::StringRef::npos || digits.contains_insensitive('x') ||
      digits.getAsDouble(real))
    return std::nullopt;
  if (digits.size() != spelling.size()) real = static_cast<float>(real);
  return std::isfinite(real) ? std::optional(real) : std::nullopt;
}

std::optional<std::string> singleText(const Written &value) {
  const std::optional<double> real = realOf(value);
  if (!real || std::abs(*real) > std::numeric_limits<float>::max()) return std::nullopt;
  return fmt::format("{}", static_cast<float>(*real));
}

std::optional<std::string> vectorText(const Written &value) {
  const auto &[tokens, range] = value;
  if (!tokens.isAny(range.begin, {"FLOAT3D", "ANGLE3D"}) || tokens.skip(range.begin + 1) != range.end)
    return std::nullopt;
  std::vector<std::string> numbers;
  for (TokenRange rest = tokens.group(range.begin + 1).inside(); !rest.empty();) {
    const TokenIndex comma = tokens.find(rest, TokenKind::Comma);
    const std::optional<std::string> number = singleText({tokens, {rest.begin, comma}});
    if (!number) return std::nullopt;
    numbers.push_back(*number);
    rest.begin = comma + 1;
  }
  return numbers.size() == 3 ? std::optional(llvm::join(numbers, " ")) : std::nullopt;
}

/// The format has no escapes, so it cannot hold a quote or a line end.
std::optional<std::string> stringText(const Written &value) {
  if (value.range.size() != 1 || value.tokens.kind(value.range.begin) != TokenKind::String)
    return std::nullopt;
  const std::string_view literal = value.tokens.text(value.range.begin);
  if (!literal.starts_with('"') || !literal.ends_with('"')) return std::nullopt;
  std::string text;
  for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
    if (literal[at] == '\\' && std::string_view("\\'?").find(literal[++at]) == std::string_view::npos)
      return std::nullopt;
    text += literal[at];
  }
  // An editor drops a backslash at the end.
  return text.ends_with('\\') || asUtf8(text) != text ? std::nullopt : std::optional(text);
}

/// A picker has no alpha, and a level takes numbers that are all 0 or 1 as fractions.
std::optional<std::string> colourText(const Written &value) {
  const std::optional<std::uint32_t> colour = bitsOf(value, {});
  if (!colour || (*colour & 0xFF) != 0xFF || (*colour != 0xFF && (*colour & 0xFEFEFE00) == 0))
    return std::nullopt;
  return fmt::format("{} {} {}", *colour >> 24, *colour >> 16 & 0xFF, *colour >> 8 & 0xFF);
}

std::optional<std::string> wholeText(const Written &value, std::int64_t lowest, std::int64_t highest) {
  const std::optional<std::int64_t> whole = wholeOf(value);
  return whole && *whole >= lowest && *whole <= highest ? std::optional(std::to_string(*whole))
                                                        : std::nullopt;
}

template <class T> std::optional<std::string> wholeText(const Written &value) {
  return wholeText(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
}

std::optional<std::string> textOf(std::string_view kind, const Written &value) {
  if (isSinglePrecision(kind)) return singleText(value);
  if (kind == "Vector" || kind == "Angles") return vectorText(value);
  if (kind.starts_with("String") || kind.starts_with("FileName")) return stringText(value);
  if (kind == "Color") return colourText(value);
  if (kind == "Bool") return wholeText(value, 0, 1);
  if (kind == "Index" || kind == "Animation" || kind == "IlluminationType")
    return wholeText<std::int32_t>(value);
  if (kind == "Flags") return wholeText<std::uint32_t>(value);
  if (kind == "Index64") return wholeText<std::int64_t>(value);
  if (kind == "Unsigned64") return wholeText(value, 0, std::numeric_limits<std::int64_t>::max());
  if (kind == "Double") {
    const std::optional<double> real = realOf(value);
    return real ? std::optional(fmt::format("{}", *real)) : std::nullopt;
  }
  return std::nullopt;
}

} // namespace

bool isSinglePrecision(std::string_view kind) {
  return kind == "Float" || kind == "Range" || kind == "Angle" || kind == "Time";
}

std::string defaultOf(std::string_view kind, const Written &value) {
  const std::optional<std::string> text = value.range.empty() ? std::nullopt : textOf(kind, value);
  if (!text) return "";
  return kind == "Index" || kind == "Bool" ? *text : '"' + *text + '"';
}

std::optional<std::uint32_t> bitsOf(const Written &value, const std::map<std::string_view, unsigned> &names) {
  const auto &[tokens, range] = value;
  constexpr std::size_t kMostTokens = 512;
  if (range.empty() || range.size() > kMostTokens) return std::nullopt;
  for (const std::string_view operation : {"|", "<<"}) {
    // The last one binds least.
    TokenIndex last = kNoToken;
    for (TokenIndex at = range.begin; at < range.end; at = tokens.skip(at))
      if (tokens.is(at, operation)) last = at;
    if (last == kNoToken) continue;
    const std::optional<std::uint32_t> left = bitsOf({tokens, {range.begin, last}}, names);
    const std::optional<std::uint32_t> right = bitsOf({tokens, {last + 1, range.end}}, names);
    if (!left || !right) return std::nullopt;
    if (operation == "|") return *left | *right;
    return *right < 32 ? std::optional(*left << *right) : std::nullopt;
  }
  if (tokens.is(range.begin, "(") && tokens.skip(range.begin) == range.end)
    return bitsOf({tokens, tokens.group(range.begin).inside()}, names);
  if (const auto named = names.find(tokens.text(range.begin)); range.size() == 1 && named != names.end())
    return named->second;
  const std::optional<std::int64_t> whole = wholeOf(value);
  return whole ? std::optional(static_cast<std::uint32_t>(*whole)) : std::nullopt;
}

} // namespace ecc::schema
