// What a save remembers of a procedure beyond its outline: what its waits need, where it leads, and what its
// locals are for.
//
// The compiler writes these as two texts, which generated tables, saves and schemas all carry as they are.
// Saves of version 0.1 have neither.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace es::detail {

inline namespace outlines {
struct Outline;
}

inline constexpr std::uint32_t kNoIndex = ~std::uint32_t{0};

/// A `jump`, `call`, `autocall` or `await` within the entity.
struct TransferFacts {
  static constexpr char kExpressionMark = '#';

  bool is_jump = false;
  /// The waiting state that makes it, or 0 outside any.
  std::uint32_t state = 0;
  /// Among the outline's statements.
  std::uint32_t place = 0;
  /// The class before `::`. Without one, an override takes the procedure's place.
  std::string owner;
  std::string name;
  /// For each argument, the local that it is, or else the mark and a fingerprint without the names of locals.
  std::vector<std::string> arguments;
};

/// A save has this for every procedure of its entities' classes.
struct ProcedureSummary {
  /// A fingerprint of the text without the names of its locals and of the procedures that it leads to.
  std::uint32_t shape = 0;
  /// A fingerprint of the result type, or 0 for a classic procedure.
  std::uint32_t result = 0;
  bool has_parameters = false;
  /// It can return and leave its entity alive.
  bool can_end = false;
  bool sets_health = false;
  bool sets_timer = false;
  std::uint32_t wait_count = 0;
  /// The fingerprint of the last wait in the text.
  std::uint32_t last_wait = 0;
  std::vector<std::string> labels;
  /// For each `return` its event, with an empty name for one that the text does not tell.
  std::vector<std::string> returned;
  std::vector<TransferFacts> transfers;
};

struct StateFacts {
  static constexpr std::uint32_t kCalls = 1, kLeaves = 2, kSetsTimer = 4, kSends = 8, kAlwaysMovesOn = 16;

  /// On the scale of `LocalFacts::from`.
  std::uint32_t position = 0;
  /// The procedure's own code can leave a frame here.
  bool rests = false;
  bool is_timed = false;
  /// Its timer always ends the wait.
  bool ends_on_timer = false;
  /// What its handler of `EBegin` may do.
  std::uint32_t begin_actions = 0;
  /// Fingerprints of the handlers that get `EBegin` and `ETimer`, without the names of locals and callees.
  /// Each is 0 if the event is ignored.
  std::uint32_t begin_handler = 0;
  std::uint32_t timer_handler = 0;
  /// A fingerprint of what each range loop, `race` or `sync` around it goes over.
  std::vector<std::uint32_t> ranges;
  /// It is a `wait` that always calls on `EBegin`, and calls again or ends on `EReturn`.
  bool always_calls = false;
  bool awaits_other = false;
  /// Generated code can set its timer, make its await or start its arms once more. That `reads` these locals.
  bool has_entry_code = false;
  std::vector<std::uint32_t> reads;
  /// Parts: the arm or branch that it is directly in, and the newest branch or defer that its frame is past.
  std::uint32_t within = kNoIndex;
  std::uint32_t pending = kNoIndex;
};

/// An arm, a branch or a defer.
struct PartFacts {
  enum class Kind : std::uint8_t { Arm, Branch, Defer };

  Kind kind{};
  /// Its statements in the outline.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  /// For an arm, the waiting state of its `race` or `sync`.
  std::uint32_t joined_at = kNoIndex;
  /// For the others, the earlier part that is pending with it.
  std::uint32_t outer = kNoIndex;
  bool waits = false;
  bool can_end = false;
};

/// A kept local that the script names.
struct LocalFacts {
  struct Use {
    std::uint32_t place = 0;
    /// Like the statement's fingerprint, but the same whatever the locals are called.
    std::uint32_t text = 0;
  };

  std::string name;
  std::vector<std::string> former_names;
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  /// Its place among the parameters, if it is one.
  std::uint32_t parameter = kNoIndex;
  /// The head of a loop declares it.
  bool counts_loop = false;
  /// Its initialiser or default is constant, so a load can give it that value.
  bool has_initial_value = false;
  bool is_never_changed = false;
  /// A fingerprint of its initialiser, without the names of locals.
  std::uint32_t initializer = 0;
  Use declaration;
  /// What the declaring statement's fingerprint is made of, if that is short. It tells which name the local
  /// had in a save without facts.
  std::vector<std::string> declaring_words;
  std::vector<Use> uses;
};

/// A save has this for the procedures that its frames are in.
struct ProcedureDetails {
  /// Parallel to the outline's.
  std::vector<StateFacts> states;
  std::vector<PartFacts> parts;
  /// In the order of their declarations.
  std::vector<LocalFacts> locals;
};

/// Printable ASCII. Saves and schemas hold it, so a new member needs a new version in the first word.
std::string to_text(const ProcedureSummary &summary);
std::string to_text(const ProcedureDetails &details);

/// Each gives nothing for a text that is empty, damaged or of a later version. The indices in the details
/// are all valid; those in a summary may be anything.
std::optional<ProcedureSummary> read_summary(std::string_view text);
std::optional<ProcedureDetails> read_details(std::string_view text, const Outline &outline);

} // namespace es::detail
