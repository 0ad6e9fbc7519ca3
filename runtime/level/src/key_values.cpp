#include "key_values.h"

#include <es/shared/text.h>

#include <optional>
#include <utility>

namespace es::level::detail {
namespace {

class Parser {
public:
  Parser(std::string_view text, std::string_view file, Problems &problems)
      : text_(text), file_(file), problems_(problems) {}

  std::vector<Block> run() {
    std::vector<Block> blocks;
    while (skip_space()) {
      if (text_[at_] != '{') {
        complain("expected '{' to start an entity, but found " + shown(rest_of_line()));
        skip_to_brace();
      } else if (blocks.size() == kMostEntities) {
        complain("a level can have at most " + std::to_string(kMostEntities) + " entities");
        break;
      } else {
        read_entity(blocks.emplace_back());
      }
    }
    return blocks;
  }

private:
  void complain(const std::string &cause) { problems_.add({file_, line_}, cause); }

  std::size_t end_of_line() const { return std::min(text_.find('\n', at_), text_.size()); }
  std::string_view rest_of_line() const {
    const std::string_view ahead = text_.substr(at_, 100);
    return ahead.substr(0, ahead.find('\n'));
  }

  /// Returns whether there is more.
  bool skip_space() {
    for (; at_ < text_.size(); ++at_) {
      if (text_.substr(at_, 2) == "//") at_ = end_of_line();
      if (at_ == text_.size()) break;
      if (text_[at_] == '\n') ++line_;
      if (es::detail::kSpaces.find(text_[at_]) == std::string_view::npos) return true;
    }
    return false;
  }

  void skip_to_brace() {
    for (++at_; skip_space() && text_[at_] != '{';) ++at_;
  }

  /// A backslash is itself, as paths need. Before a quote it is an escape, unless that quote ends the text.
  std::optional<std::string> take_quoted() {
    std::string result;
    for (++at_; at_ < text_.size() && text_[at_] != '\n'; ++at_) {
      if (text_[at_] == '"') {
        ++at_;
        if (result.size() <= kLongestText && result.find('\0') == std::string::npos) return result;
        complain(result.size() > kLongestText
                     ? "a key or a value can have at most " + std::to_string(kLongestText) + " bytes"
                     : "there is a zero byte in this text; is the file UTF-16 without a byte-order mark?");
        return "?";
      }
      if (text_.substr(at_, 2) == "\\\"" && !ends_text(at_ + 2)) ++at_;
      result += text_[at_];
    }
    complain("the quote before " + shown(result) + " is not closed on its line");
    return std::nullopt;
  }

  bool ends_text(std::size_t after) const {
    const std::size_t next = text_.find_first_not_of(" \t", after);
    if (next == std::string_view::npos || text_[next] == '\n' || text_[next] == '}') return true;
    return next > after && (text_[next] == '"' || text_.substr(next, 2) == "//");
  }

  void read_entity(Block &block) {
    block.line = line_;
    for (++at_; skip_space();) {
      if (text_[at_] == '}') {
        ++at_;
        return;
      }
      if (text_[at_] == '"') {
        read_pair(block);
      } else if (text_[at_] != '{') {
        complain("expected a key in double quotes, but found " + shown(rest_of_line()));
        while (at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '}') ++at_;
      } else if (starts_entity()) {
        break;
      } else {
        skip_brush();
      }
    }
    problems_.add({file_, block.line}, "this entity has no '}' to end it");
  }

  /// A brush never starts with a key.
  bool starts_entity() {
    const std::size_t at = at_++;
    const std::size_t line = line_;
    const bool has_key = skip_space() && text_[at_] == '"';
    at_ = at;
    line_ = line;
    return has_key;
  }

  void read_pair(Block &block) {
    const std::size_t line = line_;
    std::optional<std::string> key = take_quoted();
    if (!key) return;
    at_ = std::min(text_.find_first_not_of(" \t", at_), text_.size());
    if (at_ == text_.size() || text_[at_] != '"') {
      const bool has_word = at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '}';
      complain("the key " + shown(*key) +
               (has_word ? " needs its value in double quotes" : " has no value on its line"));
      while (at_ < text_.size() && std::string_view("\n\"}").find(text_[at_]) == std::string_view::npos)
        ++at_;
      return;
    }
    std::optional<std::string> value = take_quoted();
    if (!value) return;
    if (block.pairs.size() < kMostKeys)
      block.pairs.push_back({std::string(es::detail::trimmed(*key)), std::move(*value), line});
    else if (std::exchange(overfull_, block.line) != block.line)
      complain("an entity can have at most " + std::to_string(kMostKeys) + " keys");
  }

  /// The name of a texture may hold a brace, so only one that stands alone counts.
  void skip_brush() {
    ++at_;
    constexpr std::string_view kStarts[]{"(", "}", "brushDef", "patchDef", "terrainDef", "mesh", "curve"};
    const auto is_next = [this](std::string_view start) { return text_.substr(at_).starts_with(start); };
    if (skip_space() && std::ranges::none_of(kStarts, is_next))
      complain("a block inside an entity must be a brush, but this one starts with " + shown(rest_of_line()));
    for (int depth = 1; depth > 0 && skip_space();) {
      if (text_[at_] == '"') {
        take_quoted();
        continue;
      }
      const std::size_t start = at_;
      at_ = std::min(text_.find_first_of(" \t\n", at_), text_.size());
      const std::string_view word = text_.substr(start, at_ - start);
      if (word.find_first_not_of('}') == std::string_view::npos) {
        at_ = start + 1;
        --depth;
      } else if (word == "{" && ++depth == kDeepestNesting) {
        complain("blocks can be nested at most " + std::to_string(kDeepestNesting) + " deep");
      }
    }
  }

  std::string_view text_;
  std::string_view file_;
  Problems &problems_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
  /// The line of the last entity that had too many keys.
  std::size_t overfull_ = 0;
};

} // namespace

std::vector<Block> parse_key_values(std::string_view text, std::string_view file, Problems &problems) {
  return Parser(text, file, problems).run();
}

} // namespace es::level::detail
