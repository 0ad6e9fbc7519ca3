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
    // Doom 3 and its editors start with this.
    if (skip_space() && text_.substr(at_).starts_with("Version ")) at_ = end_of_line();
    while (skip_space()) {
      if (text_[at_] != '{') {
        complain("expected '{' to start an entity, but found " + shown(rest_of_line()));
        skip_to_brace();
      } else if (has_room(blocks.size(), kMostEntities, "entities")) {
        read_entity(blocks.emplace_back());
      }
    }
    if (is_too_large_) blocks.clear();
    return blocks;
  }

private:
  void complain(const std::string &cause) { problems_.add({file_, line_}, cause); }

  /// Ends the reading if there is not.
  bool has_room(std::size_t count, std::size_t most, const char *plural) {
    if (count < most) return true;
    complain("a level can have at most " + std::to_string(most) + " " + plural);
    is_too_large_ = true;
    at_ = text_.size();
    return false;
  }

  std::size_t end_of_line() const { return std::min(text_.find('\n', at_), text_.size()); }
  std::string_view rest_of_line() const {
    const std::string_view ahead = text_.substr(at_, 100);
    return ahead.substr(0, ahead.find('\n'));
  }

  /// Returns whether there is more.
  bool skip_space() {
    for (; at_ < text_.size(); ++at_) {
      if (starts_comment(text_.substr(at_))) at_ = end_of_line();
      if (at_ == text_.size()) break;
      if (text_[at_] == '\n') ++line_;
      if (es::detail::kSpaces.find(text_[at_]) == std::string_view::npos) return true;
    }
    return false;
  }

  void skip_to_brace() {
    for (++at_; skip_space() && text_[at_] != '{';) ++at_;
  }

  /// A backslash is itself, as paths need. Before a quote it is an escape, unless the text can only end
  /// there.
  std::optional<std::string> take_quoted() {
    const bool all_escape = ends_at_plain_quote();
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
      if (text_.substr(at_, 2) == "\\\"" && (all_escape || !ends_text(at_ + 2))) ++at_;
      result += text_[at_];
    }
    complain("the quote before " + shown(result) + " is not closed on its line");
    return std::nullopt;
  }

  /// Whether the text that starts here can end at the first quote that has no backslash before it.
  bool ends_at_plain_quote() const {
    for (std::size_t at = at_ + 1; at < text_.size() && text_[at] != '\n'; ++at)
      if (text_[at] == '"' && text_[at - 1] != '\\') return ends_text(at + 1);
    return false;
  }

  bool ends_text(std::size_t after) const {
    const std::size_t next = text_.find_first_not_of(" \t", after);
    if (next == std::string_view::npos || text_[next] == '\n' || text_[next] == '}') return true;
    return next > after && (text_[next] == '"' || starts_comment(text_.substr(next)));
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
      } else if (has_room(brush_count_++, kMostBrushes, "brushes")) {
        const std::size_t start = at_ + 1;
        const std::size_t line = line_;
        skip_brush();
        block.brushes.push_back({text_.substr(start, std::max(at_ - 1, start) - start), line});
      }
    }
    if (!is_too_large_) problems_.add({file_, block.line}, "this entity has no '}' to end it");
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
    if (!value || !has_room(key_count_++, kMostKeysInAll, "keys")) return;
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
  std::size_t key_count_ = 0;
  std::size_t brush_count_ = 0;
  bool is_too_large_ = false;
  /// The line of the last entity that had too many keys.
  std::size_t overfull_ = 0;
};

} // namespace

const KeyValue *Block::find(std::string_view key) const {
  const auto found = std::ranges::find_if(
      pairs, [&](const KeyValue &pair) { return es::detail::equal_ignoring_case(pair.key, key); });
  return found == pairs.end() ? nullptr : &*found;
}

bool Block::is_of_class(std::string_view name) const {
  const KeyValue *pair = find("classname");
  return pair != nullptr && es::detail::equal_ignoring_case(es::detail::trimmed(pair->value), name);
}

std::vector<Block> parse_key_values(std::string_view text, std::string_view file, Problems &problems) {
  return Parser(text, file, problems).run();
}

} // namespace es::level::detail
