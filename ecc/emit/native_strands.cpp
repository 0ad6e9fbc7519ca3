#include "emit/native_strands.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

namespace ecc::emit {
namespace {

namespace strand = graph::op::strand;

class StrandEmitter {
public:
  StrandEmitter(const Unit &unit, const graph::Procedure &procedure, const FrameCode &frame,
                const std::string &decline, Writer &out)
      : surroundings_(unit.surroundings), tokens_(unit.tokens()), procedure_(procedure), frame_(frame),
        decline_(decline), out_(out), suffix_(procedureSuffix(unit, procedure)) {}

  /// Nothing gives the arguments of a `Main` that the host starts, or of a procedure that a load starts
  /// again.
  void operator()(const strand::Parameter &op) {
    const model::Parameter &written = procedure_.declaration->parameters[op.index];
    declare(op.local,
            fmt::format("es_given != nullptr ? es_detail::es_argument<{}>(es_given) : "
                        "es_detail::es_as<std::remove_cv_t<{}>>({})",
                        op.index, procedure_.locals[op.local].type,
                        written.defaultValue.empty() ? "{}" : tokens_.spelling(written.defaultValue)));
  }

  void operator()(const strand::StartRange &op) {
    const bool isDeduced = llvm::any_of(llvm::seq(op.variableType.begin, op.variableType.end),
                                        [&](TokenIndex at) { return tokens_.is(at, "auto"); });
    out_.lineAt(op.text.begin, "{{ auto es_range = es_detail::es_copy_of<{}>(",
                isDeduced ? "void" : tokens_.spelling(op.variableType));
    out_.copy(op.text);
    out_.text(fmt::format("); {} std::uint32_t es_index = 0; {} }}",
                          keepValue(op.range.copy, "the elements of this range"),
                          frame_.keep({op.range.index, true})));
  }

  void operator()(const strand::IfMore &op) {
    out_.open("if ({} < {}.size()) {{", frame_.valueOf(op.range.index), frame_.valueOf(op.range.copy));
  }

  void operator()(const strand::Element &op) {
    const std::string element = fmt::format("std::as_const({}).at({})", frame_.valueOf(op.range.copy),
                                            frame_.valueOf(op.range.index));
    if (op.partCount == 0) return declare(op.local, element);
    std::string parts = "es_0";
    for (std::size_t part = 1; part < op.partCount; ++part) parts += fmt::format(", es_{}", part);
    declare(op.local,
            fmt::format("[](const auto &es_whole) {{ const auto &[{}] = es_whole; return es_{}; }}({})",
                        parts, op.part, element));
  }

  void operator()(const strand::NextIndex &op) { out_.line("++{};", frame_.valueOf(op.range.index)); }

  void operator()(const strand::Await &op) {
    const graph::Wait &wait = procedure_.waits[op.wait];
    const syntax::Statement &await = *wait.statement;
    if (await.object.empty()) {
      out_.lineAt(await.range.begin, "return es_run.es_await({}, {}, {}(", stateAt(wait.waiting),
                  targetOf(calleeOf(await)), memberOf(calleeOf(await), "arguments"));
      out_.copy(await.head);
      out_.text("));");
      return;
    }
    const std::string_view name = tokens_.text(await.target.name);
    std::string owner = "es_detail::es_pointee<decltype(es_other)>";
    if (name == "Ended" || surroundings_.findFreeProcedure(await.target.name))
      owner = fmt::format("{}::es_unless_in<{}>", name == "Ended" ? "es_detail::es_ending" : name, owner);
    out_.lineAt(await.range.begin, "{{ auto &&es_other = ");
    out_.copy(await.object);
    out_.text(fmt::format(
        "; using es_class_of = {}; es_detail::es_stored<es_class_of::es_result_{}> es_result{{}}; {} ", owner,
        name, keepValue(op.result, "the result of this procedure")));
    out_.text(fmt::format("return es_run.es_await_other({0}, es_detail::es_entity_of(es_other), "
                          "es_class_of::es_slot_{1}, es_class_of::es_arguments_{1}(",
                          stateAt(wait.waiting), name));
    out_.copy(await.head);
    out_.text(")); }");
  }

  void operator()(const strand::TakeResult &op) {
    const graph::StateId after = procedure_.waits[op.wait].after;
    out_.line("if (!es_run.es_has_result()) {}", decline_);
    out_.line("if (es_run.es_wake({})) goto ecc_{}; else return es_run.es_verdict();", stateAt(after),
              procedure_.labels[procedure_.states[after].label].name);
  }

  void operator()(const strand::UseResult &op) {
    const syntax::Statement &await = *procedure_.waits[op.wait].statement;
    const bool isWholeStatement = !tokens_.isAny(await.range.begin - 1, {"=", "(", "!", "return"});
    const std::string value =
        op.result == graph::kNone
            ? fmt::format("es_detail::es_result<{}>(es_run)", memberOf(calleeOf(await), "result"))
            : fmt::format("std::exchange({}, {{}})", frame_.valueOf(op.result));
    out_.standIn(await.range, isWholeStatement ? "(void)" + value : value);
  }

  void operator()(const strand::Fork &op) {
    if (op.asleepAt != graph::kNone) {
      const graph::Wait &wait = procedure_.waits[op.asleepAt];
      const TokenRange delay = wait.statement->head;
      out_.lineAt(wait.statement->range.begin,
                  "if (es_run.es_may_fork_asleep() && es_run.es_fork_asleep({}, {}, {})) goto ecc_{};",
                  stateAt(wait.waiting), stateAt(op.next),
                  delay.empty() ? "es_detail::es_no_timer" : tokens_.spelling(delay),
                  procedure_.labels[procedure_.states[op.next].label].name);
    }
    out_.line("return es_run.es_fork({}, {});", stateAt(op.first), stateAt(op.next));
  }
  void operator()(const strand::Join &op) {
    out_.line("return es_run.es_join({});", stateAt(procedure_.waits[op.wait].waiting));
  }
  void operator()(const strand::Decline & /*op*/) { out_.line("{}", decline_); }
  void operator()(const strand::EndArm &op) {
    out_.line("return es_run.es_end_arm({});", op.next == graph::kNone ? "nullptr" : "&" + stateAt(op.next));
  }
  void operator()(const strand::Expect &op) {
    out_.line("es_run.es_expect(es_cleanups_{}[{}]);", suffix_, op.cleanup);
  }
  void operator()(const strand::EndDefer & /*op*/) { out_.line("return es_detail::es_taken;"); }

private:
  std::string stateAt(graph::StateId state) const { return fmt::format("es_states_{}[{}]", suffix_, state); }

  std::string keepValue(graph::LocalId id, std::string_view what) const {
    return fmt::format("ES_DETAIL_REQUIRE_VALUE(decltype({}), \"{}\"); {}", procedure_.locals[id].name, what,
                       frame_.keep({id, true}));
  }

  void declare(graph::LocalId id, const std::string &value) {
    const graph::Local &local = procedure_.locals[id];
    const bool resides = local.storage == graph::Storage::Unsaved;
    const std::string declaration = fmt::format("[[maybe_unused]] {} {} = {};", local.type,
                                                resides ? FrameCode::standIn(id) : local.name, value);
    if (local.storage == graph::Storage::Kept)
      out_.lineAt(local.token, "{{ {} {} }} {}", declaration, frame_.keep({id, true}), frame_.bind(id));
    else
      out_.lineAt(local.token, "{}{}", declaration, resides ? " " + frame_.reside({id, true}) : "");
    frame_.checkEnd(id, tokens_, out_);
  }

  const graph::Callee &calleeOf(const syntax::Statement &await) const {
    return *std::ranges::find(procedure_.transfers, &await, &graph::Transfer::statement)->callee;
  }

  const model::Surroundings &surroundings_;
  const Tokens &tokens_;
  const graph::Procedure &procedure_;
  const FrameCode &frame_;
  const std::string &decline_;
  Writer &out_;
  std::string suffix_;
};

} // namespace

std::string memberOf(const graph::Callee &callee, std::string_view what) {
  return fmt::format("{}{}es_{}_{}", callee.qualifier, callee.qualifier.empty() ? "" : "::", what,
                     callee.name);
}

std::string targetOf(const graph::Callee &callee) {
  return memberOf(callee, callee.qualifier.empty() ? "slot" : "procedure");
}

void declareTypedHead(const Unit &unit, const graph::Procedure &procedure, Writer &out) {
  const Tokens &tokens = unit.tokens();
  const model::Procedure &declaration = *procedure.declaration;
  std::vector<std::string> types;
  std::vector<std::string> parameters;
  std::vector<std::string> values;
  for (const model::Parameter &parameter : declaration.parameters) {
    types.push_back(tokens.spelling(parameter.type));
    parameters.push_back(
        tokens.spelling({parameter.type.begin, std::max(parameter.name + 1, parameter.defaultValue.end)}));
    values.push_back(fmt::format("{{es_detail::es_move({})}}", tokens.text(parameter.name)));
  }
  const TokenIndex name = declaration.syntax->name;
  out.lineAt(name, "using es_result_{} = std::remove_cv_t<{}>;", declaration.name,
             tokens.spelling(declaration.syntax->result));
  out.lineAt(name, "using es_parameters_{} = es_detail::es_argument_list<{}>;", declaration.name,
             llvm::join(types, ", "));
  out.lineAt(name, "static es_parameters_{0} es_arguments_{0}({1}) {{ return {{{2}}}; }}", declaration.name,
             llvm::join(parameters, ", "), llvm::join(values, ", "));
  if (procedure.overrideWorks)
    out.lineAt(name,
               "static_assert(std::is_same_v<es_result_{0}, {1}> && std::is_same_v<es_parameters_{0}, {2}>, "
               "\"the head of '{0}' must agree with that of the procedure it overrides\");",
               declaration.name, memberOf(*procedure.overridden, "result"),
               memberOf(*procedure.overridden, "parameters"));
}

void emitStrandOp(const graph::op::Strand &op, const Unit &unit, const graph::Procedure &procedure,
                  const FrameCode &frame, const std::string &decline, Writer &out) {
  std::visit(StrandEmitter(unit, procedure, frame, decline, out), op);
}

} // namespace ecc::emit
