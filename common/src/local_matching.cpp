#include "local_matching.h"

#include <array>

namespace es::detail {
namespace {

std::vector<std::string> names_of(const std::vector<NamedLocal> &locals) {
  std::vector<std::string> names;
  names.reserve(locals.size());
  for (const NamedLocal &local : locals) names.push_back(local.name);
  return names;
}

/// Whether the saved procedure has this statement, at this place if none has come or gone.
bool had_statement(const Outline &saved, const Outline &current, std::uint32_t text, std::uint32_t place) {
  if (saved.statements.size() == current.statements.size() && place < saved.statements.size())
    return saved.statements[place] == text;
  return std::ranges::count(saved.statements, text) > 0;
}

/// How many statements use the two alike. Without facts, only a statement that has not changed can tell.
std::size_t common_uses(const NamedLocal &old, const NamedLocal &now) {
  if (now.facts == nullptr) return 0;
  const Outline &outline = now.procedure->outline;
  std::vector<LocalFacts::Use> left = old.facts != nullptr ? old.facts->uses : std::vector<LocalFacts::Use>();
  return std::ranges::count_if(now.facts->uses, [&](const LocalFacts::Use &use) {
    if (old.facts == nullptr)
      return old.name == now.name && use.place < outline.statements.size() &&
             had_statement(old.procedure->outline, outline, outline.statements[use.place], use.place);
    const auto found = std::ranges::find(left, use.text, &LocalFacts::Use::text);
    if (found == left.end()) return false;
    left.erase(found);
    return true;
  });
}

class LocalMatcher {
public:
  LocalMatcher(const std::vector<NamedLocal> &saved, const std::vector<NamedLocal> &current)
      : saved_(saved), current_(current), matches_(current.size()), is_taken_(saved.size()) {}

  std::vector<LocalMatch> run() {
    // Each step leaves alone what an earlier one has settled.
    for (const auto step : {&LocalMatcher::by_former_name, &LocalMatcher::by_shape, &LocalMatcher::by_role,
                            &LocalMatcher::by_name, &LocalMatcher::by_new_name})
      for (std::size_t now = 0; now < current_.size(); ++now)
        if (!matches_[now].source && !matches_[now].rival) (this->*step)(now);
    return std::move(matches_);
  }

private:
  void take(std::size_t now, std::size_t old) {
    if (is_taken_[old]) return;
    is_taken_[old] = true;
    matches_[now].source = old;
  }

  void by_former_name(std::size_t now) {
    if (current_[now].facts == nullptr) return;
    for (const std::string &former : current_[now].facts->former_names) {
      // A save that was made after the rename may have another local of the former name.
      const bool is_done = std::ranges::any_of(saved_, [&](const NamedLocal &old) {
        return old.name == current_[now].name && old.facts != nullptr &&
               std::ranges::count(old.facts->former_names, former) > 0;
      });
      if (is_done) continue;
      // Of several with that name, the innermost is the one that the text could name.
      for (std::size_t old = saved_.size(); old-- > 0;)
        if (saved_names_[old] == former && !is_taken_[old]) return take(now, old);
    }
  }

  /// Where nothing but names has changed, the order of the declarations tells.
  void by_shape(std::size_t now) {
    const NamedLocal &local = current_[now];
    for (std::size_t old = 0; old < saved_.size() && local.facts != nullptr; ++old) {
      const ProcedureModel &before = *saved_[old].procedure;
      if (saved_[old].facts != nullptr && before.summary && local.procedure->summary &&
          before.summary->shape == local.procedure->summary->shape &&
          saved_[old].facts - before.details->locals.data() ==
              local.facts - local.procedure->details->locals.data())
        return take(now, old);
    }
  }

  /// Its place among all, or among those whose names both lists have if some came or went.
  std::ptrdiff_t rank(const std::vector<std::string> &names, std::size_t index) const {
    return std::count_if(
        names.begin(), names.begin() + static_cast<std::ptrdiff_t>(index), [&](const std::string &name) {
          return saved_.size() == current_.size() ||
                 (std::ranges::count(saved_names_, name) > 0 && std::ranges::count(current_names_, name) > 0);
        });
  }

  /// What speaks for a pair: the declaration, the uses and the place in the order.
  std::array<std::size_t, 3> evidence(std::size_t old, std::size_t now) const {
    return {is_declared_alike(saved_[old], current_[now]) ? 1U : 0U, common_uses(saved_[old], current_[now]),
            rank(saved_names_, old) == rank(current_names_, now) ? 1U : 0U};
  }

  /// Looks for another saved local that fits better than the one of the same name.
  void by_role(std::size_t now) {
    const std::optional<std::size_t> namesake = match_local(saved_names_, current_names_, now);
    const LocalFacts *facts = current_[now].facts;
    if (!namesake || facts == nullptr) return;
    const auto own = evidence(*namesake, now);
    for (std::size_t old = 0; old < saved_.size(); ++old) {
      if (old == *namesake || is_taken_[old] || saved_names_[old].starts_with("es_")) continue;
      const auto other = evidence(old, now);
      int votes_for = 0;
      int votes_against = 0;
      for (std::size_t kind = 0; kind < own.size(); ++kind) {
        votes_for += other[kind] > own[kind] ? 1 : 0;
        votes_against += other[kind] < own[kind] ? 1 : 0;
      }
      // A place in the order is no evidence for a local that is like it in nothing else.
      if (votes_for == 0 || (other[0] == 0 && other[1] == 0)) continue;
      if (votes_for >= 2 && other[0] >= own[0] && other[1] >= own[1]) {
        matches_[now].rival.reset();
        return take(now, old);
      }
      const bool is_used_as_before = own[1] == facts->uses.size() && own[1] > other[1];
      const bool has_changed_loops = facts->counts_loop && other[2] > own[2] && other[0] >= own[0];
      if (has_changed_loops || (votes_for > votes_against && !is_used_as_before)) matches_[now].rival = old;
    }
  }

  void by_name(std::size_t now) {
    if (const auto old = match_local(saved_names_, current_names_, now)) take(now, *old);
  }

  /// 0 if nothing says that the two are one, 2 if only the name differs, and 1 in between.
  int likeness(std::size_t old, std::size_t now) const {
    const NamedLocal &before = saved_[old];
    const NamedLocal &local = current_[now];
    if (is_taken_[old] || matches_[now].source || local.facts == nullptr) return 0;
    const bool is_declared = is_declared_alike(before, local);
    if (before.facts == nullptr) return !is_declared ? 0 : changes_only_with_locals(before, local) ? 2 : 1;
    const std::size_t common = common_uses(before, local);
    const std::size_t most = std::max(before.facts->uses.size(), local.facts->uses.size());
    if (is_declared)
      return common == most ? 2 : common * 2 > most || (common > 0 && local.facts->counts_loop) ? 1 : 0;
    return common == most && common > 0 ? 1 : 0;
  }

  /// Whether all statements that differ are ones that name a kept local.
  static bool changes_only_with_locals(const NamedLocal &before, const NamedLocal &now) {
    std::vector<std::uint32_t> statements = before.procedure->outline.statements;
    const std::vector<std::uint32_t> &current = now.procedure->outline.statements;
    if (statements.size() != current.size()) return false;
    const auto pass_over = [&](const LocalFacts::Use &use) {
      if (use.place < current.size()) statements[use.place] = current[use.place];
    };
    for (const LocalFacts &local : now.procedure->details->locals) {
      pass_over(local.declaration);
      std::ranges::for_each(local.uses, pass_over);
    }
    return statements == current;
  }

  /// A pair counts only if neither has another that is as like it.
  void by_new_name(std::size_t now) {
    const auto score = [&](std::size_t old, std::size_t local) {
      const int alike = likeness(old, local);
      return alike == 0 ? 0 : 2 * alike + (saved_.size() == current_.size() && old == local ? 1 : 0);
    };
    for (std::size_t old = 0; old < saved_.size(); ++old) {
      const int own = score(old, now);
      bool is_best = own > 0;
      for (std::size_t other = 0; is_best && other < saved_.size(); ++other)
        is_best = other == old || score(other, now) < own;
      for (std::size_t other = 0; is_best && other < current_.size(); ++other)
        is_best = other == now || score(old, other) < own;
      if (!is_best) continue;
      matches_[now].is_guess = likeness(old, now) == 1 && saved_names_[old] != current_names_[now];
      return take(now, old);
    }
  }

  const std::vector<NamedLocal> &saved_;
  const std::vector<NamedLocal> &current_;
  const std::vector<std::string> saved_names_ = names_of(saved_);
  const std::vector<std::string> current_names_ = names_of(current_);
  std::vector<LocalMatch> matches_;
  std::vector<bool> is_taken_;
};

} // namespace

bool is_declared_alike(const NamedLocal &old, const NamedLocal &now) {
  if (now.facts == nullptr) return false;
  if (old.facts != nullptr) return old.facts->declaration.text == now.facts->declaration.text;
  Fingerprint text;
  for (const std::string &word : now.facts->declaring_words) text.add(word == now.name ? old.name : word);
  return !now.facts->declaring_words.empty() && had_statement(old.procedure->outline, now.procedure->outline,
                                                              text.value(), now.facts->declaration.place);
}

std::vector<NamedLocal> describe_locals(const ProcedureModel &procedure, std::size_t state,
                                        const std::vector<std::string> &names) {
  std::vector<NamedLocal> locals(names.size());
  // From the innermost, since a frame in an arm lacks the locals around the arm.
  std::size_t end = procedure.details ? procedure.details->locals.size() : 0;
  for (std::size_t index = names.size(); index-- > 0;) {
    locals[index] = {names[index], &procedure};
    for (std::size_t at = end; at-- > 0;) {
      const LocalFacts &facts = procedure.details->locals[at];
      const std::uint32_t position = procedure.details->states[state].position;
      if (facts.name != names[index] || position < facts.from || position > facts.to) continue;
      locals[index].facts = &facts;
      end = at;
      break;
    }
  }
  return locals;
}

std::vector<LocalMatch> match_locals(const std::vector<NamedLocal> &saved,
                                     const std::vector<NamedLocal> &current) {
  return LocalMatcher(saved, current).run();
}

LocalMatch match_parameter(LocalMatch by_text, const std::vector<NamedLocal> &saved,
                           const std::string &argument, const ProcedureModel &caller,
                           const std::map<std::string, std::size_t> &kept) {
  if (const auto found = kept.find(argument); found != kept.end()) return {found->second, false, {}};
  for (std::size_t old = saved.size(); old-- > 0;)
    if (saved[old].name == argument) return {old, false, {}};
  if (!by_text.source) return by_text;
  // The local may have been renamed, or its initialiser have become the argument, unless it is still there.
  const NamedLocal &old = saved[*by_text.source];
  const std::vector<std::uint32_t> &statements = old.procedure->outline.statements;
  if (old.facts != nullptr && old.facts->declaration.place < statements.size() &&
      std::ranges::count(caller.outline.statements, statements[old.facts->declaration.place]) > 0)
    return {};
  by_text.is_guess = by_text.is_guess || argument.starts_with(TransferFacts::kExpressionMark);
  return by_text;
}

} // namespace es::detail
