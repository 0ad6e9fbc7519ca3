#include "schema/spelled_type.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <map>
#include <sstream>

namespace ecc::schema {
namespace {

using NumberKind = es::detail::NumberType::Kind;

/// The types of es/vocabulary and <cstdint>, in the words of C++.
std::string_view withoutAlias(std::string_view name) {
  static const std::vector<std::pair<std::string_view, std::vector<std::string_view>>> aliases{
      {"CTString", {"CTFileName", "CTFileNameNoDep", "CTStringTrans", "string"}},
      {"es::Ref<CEntity>", {"CEntityPointer"}},
      {"float", {"FLOAT", "TIME", "ANGLE", "RANGE"}},
      {"double", {"DOUBLE"}},
      {"signed char", {"SBYTE", "int8_t"}},
      {"unsigned char", {"UBYTE", "uint8_t"}},
      {"short", {"SWORD", "int16_t"}},
      {"unsigned short", {"UWORD", "uint16_t", "char16_t"}},
      {"int", {"INDEX", "SLONG", "BOOL", "PIX", "TEX", "MEX", "ANIMATION", "ILLUMINATIONTYPE", "int32_t"}},
      {"unsigned", {"ULONG", "COLOR", "uint32_t", "char32_t"}},
      {"long", {"ptrdiff_t"}},
      {"unsigned long", {"size_t"}},
      {"long long", {"INDEX64", "int64_t"}},
      {"unsigned long long", {"U64", "uint64_t"}},
      {"float[3]", {"FLOAT3D", "ANGLE3D"}},
      {"float[4]", {"FLOATplane3D", "FLOATquat3D"}},
      {"float[6]", {"FLOATaabbox3D", "CPlacement3D"}},
      {"float[9]", {"FLOATmatrix3D"}},
      {"double[3]", {"DOUBLE3D"}},
      {"double[4]", {"DOUBLEplane3D", "DOUBLEquat3D"}},
      {"double[6]", {"DOUBLEaabbox3D"}},
      {"double[9]", {"DOUBLEmatrix3D"}}};
  if (name.starts_with("flags ")) return "unsigned";
  const std::string_view unqualified = name.starts_with("std::") ? name.substr(5) : name;
  for (const auto &[meaning, names] : aliases)
    if (std::ranges::count(names, unqualified) > 0) return meaning;
  return name;
}

std::vector<std::string> wordsOf(std::string_view text) {
  std::vector<std::string> words;
  std::istringstream stream{std::string(text)};
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

std::vector<es::detail::NumberType> numbersNamed(std::string_view name) {
  if (name == "bool") return {{NumberKind::Bool, 1}};
  if (name == "float") return {{NumberKind::Real, 4}};
  if (name == "double") return {{NumberKind::Real, 8}};
  if (name == "char") return {{NumberKind::Signed, 1}, {NumberKind::Unsigned, 1}};
  std::map<std::string, int> counts{{"signed", 0}, {"unsigned", 0}, {"char", 0},
                                    {"short", 0},  {"int", 0},      {"long", 0}};
  const std::vector<std::string> words = wordsOf(name);
  if (words.empty()) return {};
  for (const std::string &word : words) {
    if (!counts.contains(word)) return {};
    ++counts[word];
  }
  const NumberKind kind = counts["unsigned"] > 0 ? NumberKind::Unsigned : NumberKind::Signed;
  if (counts["char"] > 0) return {{kind, 1}};
  if (counts["short"] > 0) return {{kind, 2}};
  if (counts["long"] == 1) return {{kind, 4}, {kind, 8}};
  return {{kind, counts["long"] == 0 ? 4U : 8U}};
}

/// The parts of the text between commas that are in no brackets.
std::vector<std::string_view> splitArguments(std::string_view text) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int open = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '<' || text[at] == '(') ++open;
    if (text[at] == '>' || text[at] == ')') --open;
    if (text[at] != ',' || open != 0) continue;
    parts.push_back(text.substr(start, at - start));
    start = at + 1;
  }
  parts.push_back(text.substr(start));
  return parts;
}

/// Without qualifiers, and with spaces only between two words.
std::string tidied(std::string_view text) {
  const auto isWord = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  std::string written;
  for (const std::string &word : wordsOf(text)) {
    if (word == "const" || word == "volatile" || word == "enum" || word == "struct") continue;
    written += (!written.empty() && isWord(written.back()) && isWord(word.front()) ? " " : "") + word;
  }
  return written.starts_with("::") ? written.substr(2) : written;
}

} // namespace

SpelledType::SpelledType(std::string_view spelling, int depth) {
  const auto takeBounds = [this](std::string_view text) {
    const std::size_t start = std::min(text.find('[', text.rfind('>') + 1), text.size());
    bounds += text.substr(start);
    return text.substr(0, start);
  };
  const std::string written = tidied(spelling);
  name = takeBounds(withoutAlias(takeBounds(written)));
  numbers = numbersNamed(name);

  constexpr int kDeepest = 64;
  const std::size_t open = name.find('<');
  if (open == std::string::npos || !name.ends_with('>') || depth > kDeepest) return;
  const std::string inside = name.substr(open + 1, name.size() - open - 2);
  const std::vector<std::string_view> parts = splitArguments(inside);
  std::string head = name.substr(0, open);
  if (head.find("::") == std::string::npos) head.insert(0, head == "Ref" ? "es::" : "std::");
  if (head == "std::array" && parts.size() == 2) {
    const std::string outer = bounds + "[" + std::string(parts[1]) + "]";
    *this = SpelledType(parts[0], depth + 1);
    bounds.insert(0, outer);
  } else if (head == "std::map" && parts.size() >= 2) {
    name = head;
    arguments.emplace_back(fmt::format("std::pair<{},{}>", parts[0], parts[1]), depth + 1);
  } else if (head == "std::pair" && parts.size() == 2) {
    name = head;
    for (const std::string_view part : parts) arguments.emplace_back(part, depth + 1);
  } else if (head == "std::vector" || head == "std::deque" || head == "std::set" || head == "std::optional" ||
             head == "es::Ref") {
    name = head == "std::deque" ? "std::vector" : head;
    arguments.emplace_back(parts[0], depth + 1);
  }
}

bool SpelledType::isSequence() const { return arguments.size() == 1 && name != "es::Ref"; }

} // namespace ecc::schema
