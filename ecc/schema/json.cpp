#include "schema/json.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace ecc::json {
namespace {

using Kind = Value::Kind;

void appendUtf8(unsigned codePoint, std::string &out) {
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes{};
  char *end = bytes.data();
  if (llvm::ConvertCodePointToUTF8(codePoint, end))
    out.append(bytes.data(), end);
  else
    out += '?';
}

void printString(std::string_view text, std::string &out) {
  out += '"';
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    if (static_cast<unsigned char>(c) < ' ')
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    else
      out += c;
  }
  out += '"';
}

void print(const Value &value, std::size_t indent, std::string &out) {
  switch (value.kind) {
  case Kind::Other: out += "null"; return;
  case Kind::Boolean: out += value.number != 0 ? "true" : "false"; return;
  case Kind::Integer: out += std::to_string(value.number); return;
  case Kind::String: printString(value.text, out); return;
  default: break;
  }
  const bool isRecord = value.kind == Kind::Record;
  const bool isOneLine =
      !isRecord && std::ranges::all_of(value.items, [](const Value &item) { return item.kind < Kind::List; });
  out += isRecord ? '{' : '[';
  for (std::size_t index = 0; index < value.items.size(); ++index) {
    if (index > 0) out += isOneLine ? ", " : ",";
    if (!isOneLine) out.append("\n").append(indent + 2, ' ');
    if (isRecord) {
      printString(value.names[index], out);
      out += ": ";
    }
    print(value.items[index], indent + 2, out);
  }
  if (!isOneLine) out.append("\n").append(indent, ' ');
  out += isRecord ? '}' : ']';
}

class Parser {
public:
  explicit Parser(std::string_view text) : whole_(text), rest_(text) {}

  Value run() {
    take("\xEF\xBB\xBF");
    Value result = value(0);
    skipSpace();
    if (!rest_.empty()) fail("expected the end");
    return result;
  }

private:
  [[noreturn]] void fail(std::string_view problem) const {
    const auto line = 1 + std::ranges::count(whole_.substr(0, whole_.size() - rest_.size()), '\n');
    throw Error(fmt::format("it is not JSON: {} on line {}", problem, line));
  }

  void skipSpace() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size())); }

  bool take(std::string_view word) {
    skipSpace();
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  void expect(std::string_view word) {
    if (!take(word)) fail(fmt::format("expected '{}'", word));
  }

  char character() {
    if (rest_.empty()) fail("a string does not end");
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  unsigned codeUnit() {
    unsigned unit = 0;
    if (rest_.size() < 4 || llvm::StringRef(rest_).take_front(4).getAsInteger(16, unit))
      fail("expected four hexadecimal digits");
    rest_.remove_prefix(4);
    return unit;
  }

  void escape(std::string &out) {
    const char c = character();
    if (const std::size_t at = std::string_view("\"\\/bfnrt").find(c); at != std::string_view::npos) {
      out += "\"\\/\b\f\n\r\t"[at];
      return;
    }
    if (c != 'u') fail("an unknown escape");
    unsigned codePoint = codeUnit();
    if (codePoint >= 0xD800 && codePoint < 0xDC00 && rest_.starts_with("\\u")) {
      rest_.remove_prefix(2);
      codePoint = 0x10000 + ((codePoint & 0x3FF) << 10) + (codeUnit() & 0x3FF);
    }
    appendUtf8(codePoint, out);
  }

  /// After its opening quote.
  std::string string() {
    std::string text;
    for (char c = character(); c != '"'; c = character()) {
      if (c == '\\')
        escape(text);
      else
        text += c;
    }
    return text;
  }

  Value number() {
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("+-.0123456789eE"));
    if (digits.find_first_of("0123456789") == std::string_view::npos) fail("expected a value");
    rest_.remove_prefix(digits.size());
    std::int64_t integer = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), integer);
    return error == std::errc() && end == digits.data() + digits.size() ? Value(integer) : Value();
  }

  /// After its opening bracket.
  Value container(Kind kind, int depth) {
    constexpr int kDeepest = 100;
    if (depth >= kDeepest) fail("it is nested too deeply");
    const std::string_view closer = kind == Kind::Record ? "}" : "]";
    Value result;
    result.kind = kind;
    if (take(closer)) return result;
    do {
      if (kind == Kind::Record) {
        expect("\"");
        result.names.push_back(string());
        expect(":");
      }
      result.items.push_back(value(depth + 1));
    } while (take(","));
    expect(closer);
    return result;
  }

  Value value(int depth) {
    if (take("{")) return container(Kind::Record, depth);
    if (take("[")) return container(Kind::List, depth);
    if (take("\"")) return string();
    if (take("true")) return true;
    if (take("false")) return false;
    return take("null") ? Value() : number();
  }

  std::string_view whole_;
  std::string_view rest_;
};

} // namespace

Value::Value() = default;

Value::Value(std::string_view bytes) : kind(Kind::String) {
  const auto *begin = reinterpret_cast<const llvm::UTF8 *>(bytes.data());
  if (llvm::isLegalUTF8String(&begin, begin + bytes.size()) != 0)
    text = bytes;
  else
    for (const char c : bytes) appendUtf8(static_cast<unsigned char>(c), text);
}

Value::Value(const std::string &bytes) : Value(std::string_view(bytes)) {}

Value::Value(const char *bytes) : Value(std::string_view(bytes)) {}

Value::Value(Array list) : kind(Kind::List), items(std::move(list)) {}

Value::Value(Object members) : kind(Kind::Record) {
  for (Member &member : members) {
    names.push_back(std::move(member.name));
    items.push_back(std::move(member.value));
  }
}

std::string print(const Value &value) {
  std::string text;
  print(value, 0, text);
  return text + '\n';
}

Value parse(std::string_view text) { return Parser(text).run(); }

} // namespace ecc::json
