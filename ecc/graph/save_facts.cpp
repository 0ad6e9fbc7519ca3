#include "graph/save_facts.h"

#include "graph/flow.h"
#include "graph/repeatable_code.h"
#include "graph/saved_frames.h"
#include "model/attributes.h"

#include <es/detail/procedure_facts.h>

#include <llvm/ADT/STLExtras.h>

namespace ecc::graph {
namespace {

using es::detail::Fingerprint;
using es::detail::kNoIndex;
using es::detail::LocalFacts;
using es::detail::PartFacts;
using es::detail::StateFacts;
using syntax::Statement;
using syntax::StatementKind;

class FactFinder {
public:
  FactFinder(const Procedure &procedure, const model::Surroundings &surroundings)
      : procedure_(procedure), written_(*procedure.declaration->syntax), surroundings_(surroundings),
        tokens_(surroundings.module().tokens), outline_(outlineWithTexts(procedure, surroundings.module())),
        flows_(written_, tokens_), code_(procedure, surroundings),
        places_(written_.body.range.end - written_.name, kNoIndex) {
    for (std::uint32_t place = 0; place < outline_.texts.size(); ++place)
      for (TokenIndex at = outline_.texts[place].range.begin; at < outline_.texts[place].range.end; ++at)
        places_[at - written_.name] = place;
  }

  SaveFacts run() {
    for (const Transfer &transfer : procedure_.transfers)
      if (transfer.callee) calleeNames_.insert(transfer.statement->target.name);
    findCodeAfterExits();
    findRanges();
    summarize();
    addLocals();
    addStates();
    return {std::move(outline_.outline), to_text(summary_), to_text(details_)};
  }

private:
  std::uint32_t placeOf(TokenIndex token) const { return places_[token - written_.name]; }

  bool mentions(TokenRange range, std::initializer_list<std::string_view> words) const {
    for (TokenIndex at = range.begin; at < range.end; ++at)
      if (tokens_.isAny(at, words)) return true;
    return false;
  }
  bool setsTimer(TokenRange range) const { return mentions(range, {"SetTimerAfter", "SetTimerAt"}); }

  /// What a `jump` or a `return` that is put in front cuts off. Any other dead code counts as live, since a
  /// stray `stop` may lead there.
  void findCodeAfterExits() {
    syntax::forEachStatement(written_.body, [&](const Statement &list) {
      if (list.kind != StatementKind::Block && list.kind != StatementKind::Sequence) return;
      bool isCutOff = false;
      for (const Statement &child : list.children) {
        // Without a `goto` or a `switch`, a label is only the name of a wait.
        const bool mayBeEntered = flows_[child].hasEntry && usesLabels_;
        isCutOff = isCutOff && !mayBeEntered && child.kind != StatementKind::CaseLabel &&
                   child.kind != StatementKind::Directive;
        if (isCutOff) cutOff_.push_back(child.range);
        isCutOff = isCutOff || child.kind == StatementKind::Jump || child.kind == StatementKind::Return;
      }
    });
  }

  void findRanges() {
    syntax::forEachStatement(written_.body, [&](const Statement &statement) {
      const bool hasRange = statement.kind == StatementKind::For
                                ? statement.waits && splitHeader(statement, tokens_).isRangeFor
                                : syntax::hasArms(statement.kind) && !statement.head.empty();
      if (!hasRange) return;
      Fingerprint text;
      for (TokenIndex at = tokens_.find(statement.head, TokenKind::Colon) + 1; at < statement.head.end;
           ++at) {
        text.add(tokens_.text(at));
        // A local that only the head names is not kept, so nothing else would compare its initialiser.
        if (const LocalId id = code_.mentions().at(at); id != kNone)
          text.add(fingerprintWithoutLocals(procedure_.locals[id].declarator.initializer));
      }
      ranges_.emplace_back(statement.range, text.value());
    });
  }

  bool isCutOff(const Statement &statement) const {
    return llvm::any_of(cutOff_, [&](TokenRange range) {
      return statement.range.begin >= range.begin && statement.range.begin < range.end;
    });
  }

  void summarize() {
    summary_.shape = shape();
    if (written_.isTyped()) {
      Fingerprint result;
      for (TokenIndex at = written_.result.begin; at < written_.result.end; ++at)
        result.add(tokens_.text(at));
      summary_.result = result.value() | 1;
    }
    summary_.has_parameters = !written_.parameters.empty();
    summary_.can_end = canEnd(written_.body, written_.isTyped());
    summary_.sets_health = mentions(written_.body.range, {"SetHealth", "en_fHealth"});
    summary_.sets_timer = setsTimer(written_.body.range);
    summary_.wait_count = static_cast<std::uint32_t>(procedure_.waits.size());
    for (const Wait &wait : procedure_.waits) {
      const StateKey &key = outline_.outline.states[wait.waiting];
      summary_.last_wait = outline_.outline.statements[key.place];
      if (!key.label.empty()) summary_.labels.push_back(key.label);
    }
    for (const Transfer &transfer : procedure_.transfers) {
      if (isCutOff(*transfer.statement)) continue;
      if (transfer.callee)
        addTransfer(transfer);
      else
        summary_.returned.push_back(transfer.statement->head.empty()            ? "EVoid"
                                    : surroundings_.isEvent(transfer.eventType) ? transfer.eventType
                                                                                : "");
    }
    // A stray `stop` of classic code leads to the latest wait in the file.
    for (const auto &[stop, target] : procedure_.strayStops)
      if (target.procedure != kNone)
        for (const model::Procedure &other : surroundings_.module().entityClass->procedures)
          summary_.transfers.push_back({true,
                                        0,
                                        placeOf(stop->range.begin),
                                        surroundings_.module().entityClass->qualifiedName,
                                        std::string(other.name),
                                        {}});
  }

  std::uint32_t shape() const {
    std::set<TokenIndex> labels;
    syntax::forEachStatement(written_.body, [&](const Statement &statement) {
      if (statement.kind == StatementKind::Label)
        labels.insert({statement.range.begin, statement.range.begin + 1});
    });
    Fingerprint shape;
    const auto add = [&](TokenIndex at) {
      if (code_.mentions().at(at) != kNone)
        shape.add(code_.mentions().at(at));
      else if (!labels.contains(at))
        shape.add(calleeNames_.contains(at) ? "" : tokens_.text(at));
    };
    forEachOutlinedToken(tokens_, tokens_.group(written_.name + 1), add);
    forEachOutlinedToken(tokens_, written_.body.range, add);
    return shape.value();
  }

  /// Whether control can reach a `return`, or the end if that counts, without passing `Destroy();`.
  bool canEnd(const Statement &statement, bool endCounts) const {
    if (statement.kind == StatementKind::Return) return true;
    const bool isList = statement.kind == StatementKind::Block || statement.kind == StatementKind::Sequence;
    bool isReached = true;
    for (const Statement &child : statement.children) {
      isReached = isReached || !isList || flows_[child].hasEntry || child.kind == StatementKind::CaseLabel ||
                  child.kind == StatementKind::Directive;
      if (isReached && canEnd(child, /*endCounts=*/false)) return true;
      isReached = isReached && flows_[child].completes != 0 && !tokens_.is(child.range.begin, "Destroy");
    }
    return endCounts && isReached;
  }

  void addTransfer(const Transfer &transfer) {
    const Statement &statement = *transfer.statement;
    es::detail::TransferFacts &facts = summary_.transfers.emplace_back();
    facts.is_jump = statement.kind == StatementKind::Jump;
    facts.place = placeOf(statement.range.begin);
    if (waitAt_.empty())
      for (const Wait &wait : procedure_.waits)
        if (!syntax::hasArms(wait.statement->kind)) waitAt_.emplace(wait.statement->range.end, &wait);
    if (const auto next = waitAt_.upper_bound(statement.range.begin);
        next != waitAt_.end() && next->second->statement->range.begin <= statement.range.begin) {
      facts.state = next->second->waiting;
      facts.place = outline_.outline.states[facts.state].place;
    }
    facts.name = transfer.callee->name;
    if (!transfer.callee->qualifier.empty()) {
      const model::FoundProcedure found = surroundings_.resolve(statement.target);
      facts.owner =
          found ? found.module->entityClass->qualifiedName : std::string(transfer.callee->qualifier);
    }
    for (TokenRange rest = statement.head; transfer.isTyped && !rest.empty();) {
      const TokenIndex end = syntax::findListComma(tokens_, rest);
      facts.arguments.push_back(describeArgument({rest.begin, end}));
      rest.begin = end + 1;
    }
  }

  std::uint32_t fingerprintWithoutLocals(TokenRange code) const {
    Fingerprint text;
    for (TokenIndex at = code.begin; at < code.end; ++at)
      text.add(code_.mentions().at(at) != kNone ? "" : tokens_.text(at));
    return text.value();
  }

  std::string describeArgument(TokenRange argument) const {
    if (argument.size() == 1 && code_.mentions().at(argument.begin) != kNone)
      return std::string(tokens_.text(argument.begin));
    return es::detail::TransferFacts::kExpressionMark + std::to_string(fingerprintWithoutLocals(argument));
  }

  void addLocals() {
    indices_.assign(procedure_.locals.size(), kNoIndex);
    for (LocalId id = 0; id < procedure_.locals.size(); ++id)
      if (procedure_.locals[id].storage == Storage::Kept && !procedure_.locals[id].isHidden) addLocal(id);
    if (details_.locals.empty()) return;
    for (std::uint32_t place = 0; place < outline_.texts.size(); ++place) addUses(place);
  }

  void addLocal(LocalId id) {
    const Local &local = procedure_.locals[id];
    indices_[id] = static_cast<std::uint32_t>(details_.locals.size());
    LocalFacts &facts = details_.locals.emplace_back();
    facts.name = local.name;
    facts.from = local.token - written_.name;
    facts.to = local.scopeEnd - written_.name;
    facts.has_initial_value = code_.initializerOf(id).has_value();
    facts.is_never_changed = code_.mentions().isNeverChanged(id);
    facts.initializer = fingerprintWithoutLocals(local.declarator.initializer);
    facts.declaration.place = placeOf(local.token);
    TokenIndex declared = local.token;
    if (facts.declaration.place == kNoIndex) {
      const std::vector<model::Parameter> &parameters = procedure_.declaration->parameters;
      for (std::uint32_t index = 0; index < parameters.size(); ++index)
        if (parameters[index].name == local.token) facts.parameter = index;
      // The caller may give it any value.
      facts.is_never_changed = false;
      Fingerprint head;
      head.add(local.type);
      facts.declaration.text = head.value();
    } else {
      const OutlineText &text = outline_.texts[facts.declaration.place];
      facts.counts_loop = text.word == "loop";
      constexpr std::uint32_t kLongestDeclaration = 32;
      if (text.range.size() <= kLongestDeclaration && !written_.isTyped() && !procedure_.hasStrands) {
        facts.declaring_words.push_back(text.word);
        forEachOutlinedToken(tokens_, text.range,
                             [&](TokenIndex at) { facts.declaring_words.emplace_back(tokens_.text(at)); });
      }
      // The marker before a wait also serves for the event that it receives.
      if (local.isEvent && tokens_.isAny(text.range.begin, {"waitevent", "autocall"}))
        declared = text.range.begin;
    }
    facts.former_names = model::formerNamesAt(surroundings_.module(), declared);
  }

  /// A use is the statement without the names of locals, and where in it this one stands.
  void addUses(std::uint32_t place) {
    Fingerprint anonymous;
    std::map<LocalId, Fingerprint> positions;
    std::uint32_t count = 0;
    forEachOutlinedToken(tokens_, outline_.texts[place].range, [&](TokenIndex at) {
      const LocalId id = code_.mentions().at(at);
      anonymous.add(id == kNone ? tokens_.text(at) : "");
      if (id != kNone && indices_[id] != kNoIndex) positions[id].add(count);
      ++count;
    });
    for (auto &[id, text] : positions) {
      text.add(anonymous.value());
      LocalFacts &facts = details_.locals[indices_[id]];
      (facts.declaration.place == place ? facts.declaration : facts.uses.emplace_back()) = {place,
                                                                                            text.value()};
    }
  }

  std::uint32_t addPart(PartFacts::Kind kind, const Statement &body) {
    const auto [begin, end] = outline_.bodies.at(&body);
    details_.parts.push_back({.kind = kind,
                              .begin = begin,
                              .end = end,
                              .waits = body.waits,
                              .can_end = flows_[body].completes != 0});
    return static_cast<std::uint32_t>(details_.parts.size() - 1);
  }

  void addStates() {
    // The cleanups come first, so that their ids serve for the parts too.
    std::map<TokenIndex, std::uint32_t> partAtFloor;
    for (const Cleanup &cleanup : procedure_.cleanups) {
      const State &start = procedure_.states[cleanup.body];
      const std::uint32_t part = addPart(cleanup.isBranch ? PartFacts::Kind::Branch : PartFacts::Kind::Defer,
                                         start.statement->children.front());
      details_.parts[part].outer = cleanup.outer == kNone ? kNoIndex : cleanup.outer;
      if (cleanup.isBranch) partAtFloor[start.place.floor] = part;
    }
    for (const Wait &wait : procedure_.waits) {
      if (!syntax::hasArms(wait.statement->kind)) continue;
      for (const Statement &arm : wait.statement->children) {
        const std::uint32_t part = addPart(PartFacts::Kind::Arm, arm);
        details_.parts[part].joined_at = wait.waiting;
        partAtFloor[wait.statement->head.empty() ? arm.range.begin : wait.statement->head.begin] = part;
      }
    }
    const std::vector<bool> rests = restingStates(procedure_);
    for (StateId id = 0; id < procedure_.states.size(); ++id) {
      const State &state = procedure_.states[id];
      StateFacts &facts = details_.states.emplace_back();
      facts.position = state.position - written_.name;
      facts.rests = rests[id];
      if (state.place.depth > 0) facts.within = partAtFloor.at(state.place.floor);
      if (state.place.cleanup != kNone) facts.pending = state.place.cleanup;
    }
    for (const Wait &wait : procedure_.waits) describe(wait, details_.states[wait.waiting]);
  }

  /// The handler that gets an event of this type, or null.
  const Statement *handlerOf(const Statement &wait, std::string_view event) const {
    const Statement *otherwise = nullptr;
    for (const Statement &handler : wait.children) {
      if (handler.kind == StatementKind::On && tokens_.is(handler.event.type, event)) return &handler;
      if (handler.kind == StatementKind::Otherwise) otherwise = &handler;
    }
    return otherwise;
  }

  std::uint32_t fingerprintOfHandler(const Statement &wait, std::string_view event) const {
    const Statement *handler = wait.kind == StatementKind::Wait ? handlerOf(wait, event) : nullptr;
    if (handler == nullptr) return 0;
    Fingerprint text;
    bool acts = false;
    forEachOutlinedToken(tokens_, handler->children.front().range, [&](TokenIndex at) {
      acts = acts || !tokens_.isAny(at, {"{", "}", ";", "resume", "pass"});
      text.add(code_.mentions().at(at) != kNone || calleeNames_.contains(at) ? "" : tokens_.text(at));
    });
    return acts ? text.value() | 1 : 0;
  }

  static bool holds(const Statement &handler, std::initializer_list<StatementKind> kinds) {
    bool found = false;
    syntax::forEachStatement(handler,
                             [&](const Statement &inner) { found |= llvm::is_contained(kinds, inner.kind); });
    return found;
  }

  void describe(const graph::Wait &wait, StateFacts &facts) const {
    using enum StatementKind;
    const Statement &statement = *wait.statement;
    const bool takesDelay =
        statement.kind == Wait || statement.kind == AutoWait || statement.kind == WaitEvent;
    facts.rests = !isCutOff(statement);
    facts.is_timed = statement.kind == WaitUntil || (takesDelay && !statement.head.empty());
    facts.ends_on_timer = statement.kind == AutoWait || statement.kind == WaitUntil ||
                          (statement.kind == WaitEvent && tokens_.is(statement.event.type, "ETimer"));
    if (const Statement *handler = statement.kind == Wait ? handlerOf(statement, "ETimer") : nullptr)
      facts.ends_on_timer =
          flows_[handler->children.front()].completes == 0 && !holds(*handler, {Resume, Pass, Call, Break});
    const auto alwaysMovesOn = [&](std::string_view event) {
      const Statement *handler = statement.kind == Wait ? handlerOf(statement, event) : nullptr;
      return handler != nullptr && flows_[handler->children.front()].completes == 0 &&
             !holds(*handler, {Resume, Pass, Break});
    };
    if (const Statement *handler = statement.kind == Wait ? handlerOf(statement, "EBegin") : nullptr)
      facts.begin_actions = (holds(*handler, {Call}) ? StateFacts::kCalls : 0) |
                            (holds(*handler, {Stop, Jump, Return}) ? StateFacts::kLeaves : 0) |
                            (setsTimer(handler->range) ? StateFacts::kSetsTimer : 0) |
                            (mentions(handler->range, {"SendEvent"}) ? StateFacts::kSends : 0) |
                            (alwaysMovesOn("EBegin") ? StateFacts::kAlwaysMovesOn : 0);
    facts.begin_handler = fingerprintOfHandler(statement, "EBegin");
    facts.timer_handler = fingerprintOfHandler(statement, "ETimer");
    for (const auto &[loop, text] : ranges_)
      if (statement.range.begin >= loop.begin && statement.range.begin < loop.end)
        facts.ranges.push_back(text);
    facts.always_calls = alwaysMovesOn("EBegin") && alwaysMovesOn("EReturn");
    facts.awaits_other = !statement.object.empty();
    const std::optional<EntryCode> entry = code_.entryOf(wait);
    facts.has_entry_code = entry.has_value();
    if (!entry) return;
    for (const LocalId id : entry->bound) facts.reads.push_back(indices_[id]);
  }

  const Procedure &procedure_;
  const syntax::Procedure &written_;
  const model::Surroundings &surroundings_;
  const Tokens &tokens_;
  OutlineWithTexts outline_;
  const FlowTable flows_;
  const RepeatableCode code_;
  /// For each token from the procedure's name on, the statement of the outline that it is in.
  std::vector<std::uint32_t> places_;
  const bool usesLabels_ = mentions(written_.body.range, {"goto", "switch"});
  std::vector<TokenRange> cutOff_;
  std::set<TokenIndex> calleeNames_;
  /// The statements that go over a container, each with the fingerprint of that.
  std::vector<std::pair<TokenRange, std::uint32_t>> ranges_;
  /// The waits without arms, by their ends.
  std::map<TokenIndex, const Wait *> waitAt_;
  /// For each local, its place among those of the details.
  std::vector<std::uint32_t> indices_;
  es::detail::ProcedureSummary summary_;
  es::detail::ProcedureDetails details_;
};

} // namespace

SaveFacts saveFactsOf(const Procedure &procedure, const model::Surroundings &surroundings) {
  return FactFinder(procedure, surroundings).run();
}

} // namespace ecc::graph
