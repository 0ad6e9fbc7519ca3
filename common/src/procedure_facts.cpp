// The text is the members in the order below, as words between single spaces. A list starts with its length.
#include <es/detail/procedure_facts.h>

#include <es/detail/outline.h>

#include <charconv>
#include <tuple>

namespace es::detail {
namespace {

constexpr std::uint32_t kFactsVersion = 3;

template <class T> auto members_of(T &of) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, TransferFacts>)
    return std::tie(of.is_jump, of.state, of.place, of.owner, of.name, of.arguments);
  else if constexpr (std::is_same_v<Plain, ProcedureSummary>)
    return std::tie(of.shape, of.result, of.has_parameters, of.can_end, of.sets_health, of.sets_timer,
                    of.wait_count, of.last_wait, of.labels, of.returned, of.transfers);
  else if constexpr (std::is_same_v<Plain, StateFacts>)
    return std::tie(of.position, of.rests, of.is_timed, of.ends_on_timer, of.begin_actions, of.begin_handler,
                    of.timer_handler, of.ranges, of.always_calls, of.awaits_other, of.has_entry_code,
                    of.reads, of.within, of.pending);
  else if constexpr (std::is_same_v<Plain, PartFacts>)
    return std::tie(of.kind, of.begin, of.end, of.joined_at, of.outer, of.waits, of.can_end);
  else if constexpr (std::is_same_v<Plain, LocalFacts::Use>)
    return std::tie(of.place, of.text);
  else if constexpr (std::is_same_v<Plain, LocalFacts>)
    return std::tie(of.name, of.former_names, of.from, of.to, of.parameter, of.counts_loop,
                    of.has_initial_value, of.is_never_changed, of.initializer, of.declaration,
                    of.declaring_words, of.uses);
  else
    return std::tie(of.states, of.parts, of.locals);
}

class FactWriter {
public:
  template <class T> void write(const T &value) {
    if constexpr (std::is_scalar_v<T>) {
      const auto number = static_cast<std::uint32_t>(value);
      text += number == kNoIndex ? " -" : " " + std::to_string(number);
    } else {
      std::apply([this](const auto &...member) { (this->write(member), ...); }, members_of(value));
    }
  }

  template <class T> void write(const std::vector<T> &list) {
    write(list.size());
    for (const T &item : list) write(item);
  }

  /// The mark in front makes a word of an empty string too.
  void write(const std::string &word) {
    text += " :";
    for (const char c : word) {
      const auto byte = static_cast<unsigned char>(c);
      if (byte > ' ' && byte < 0x7F && c != '%')
        text += c;
      else
        text += {'%', "0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
    }
  }

  std::string text = std::to_string(kFactsVersion);
};

class FactReader {
public:
  explicit FactReader(std::string_view text) : rest_(text) {}

  template <class T> std::optional<T> whole() {
    T value;
    if (number(next_word(), 10) == kFactsVersion)
      read(value);
    else
      is_damaged_ = true;
    return is_damaged_ || !rest_.empty() ? std::nullopt : std::optional(std::move(value));
  }

private:
  std::string_view next_word() {
    const std::string_view word = rest_.substr(0, rest_.find(' '));
    rest_.remove_prefix(std::min(word.size() + 1, rest_.size()));
    return word;
  }

  std::uint32_t number(std::string_view digits, int base) {
    std::uint32_t value = 0;
    const char *const first = std::to_address(digits.begin());
    const auto [end, error] = std::from_chars(first, first + digits.size(), value, base);
    is_damaged_ = is_damaged_ || error != std::errc() || end != first + digits.size();
    return value;
  }

  template <class T> void read(T &value) {
    if constexpr (std::is_scalar_v<T>) {
      const std::string_view word = next_word();
      value = static_cast<T>(word == "-" ? kNoIndex : number(word, 10));
    } else {
      std::apply([this](auto &...member) { (this->read(member), ...); }, members_of(value));
    }
  }

  template <class T> void read(std::vector<T> &list) {
    for (std::uint32_t left = number(next_word(), 10); left > 0 && !is_damaged_; --left)
      read(list.emplace_back());
  }

  void read(std::string &text) {
    const std::string_view word = next_word();
    is_damaged_ = is_damaged_ || !word.starts_with(':');
    for (std::size_t at = 1; at < word.size(); at += word[at] == '%' ? 3 : 1)
      text += word[at] == '%' ? static_cast<char>(number(word.substr(at + 1, 2), 16)) : word[at];
  }

  std::string_view rest_;
  bool is_damaged_ = false;
};

bool is_sound(const ProcedureDetails &details, const Outline &outline) {
  const auto is_below = [](std::uint32_t index, std::size_t limit) {
    return index == kNoIndex || index < limit;
  };
  for (std::size_t index = 0; index < details.parts.size(); ++index) {
    const PartFacts &part = details.parts[index];
    if (part.kind > PartFacts::Kind::Defer || part.begin > part.end || part.end > outline.statements.size() ||
        !is_below(part.joined_at, outline.states.size()) || !is_below(part.outer, index))
      return false;
  }
  return details.states.size() == outline.states.size() &&
         std::ranges::all_of(details.states, [&](const StateFacts &state) {
           return is_below(state.within, details.parts.size()) &&
                  is_below(state.pending, details.parts.size()) &&
                  std::ranges::all_of(state.reads,
                                      [&](std::uint32_t local) { return local < details.locals.size(); });
         });
}

template <class T> std::string written(const T &facts) {
  FactWriter out;
  out.write(facts);
  return std::move(out.text);
}

} // namespace

std::string to_text(const ProcedureSummary &summary) { return written(summary); }
std::string to_text(const ProcedureDetails &details) { return written(details); }

std::optional<ProcedureSummary> read_summary(std::string_view text) {
  return FactReader(text).whole<ProcedureSummary>();
}

std::optional<ProcedureDetails> read_details(std::string_view text, const Outline &outline) {
  std::optional<ProcedureDetails> details = FactReader(text).whole<ProcedureDetails>();
  if (details && !is_sound(*details, outline)) details.reset();
  return details;
}

} // namespace es::detail
