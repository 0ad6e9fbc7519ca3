#include "emit/native_wiring.h"

#include "emit/class_parts.h"

namespace ecc::emit {
namespace {

using syntax::Statement;
using syntax::StatementKind;

const syntax::Class &writtenClass(const Unit &unit) { return *unit.module().entityClass->syntax; }

void defineHandler(const Statement &handler, const Unit &unit, Writer &out) {
  const Tokens &tokens = unit.tokens();
  const bool takesAny = handler.kind == StatementKind::Otherwise;
  const std::string type = takesAny ? "CEntityEvent" : tokens.qualifiedName(handler.event.type);
  out.lineAt(handler.range.begin, "{}: {{",
             takesAny ? "default" : "case " + codeOfEvent(unit, handler.event.type));
  out.indent();
  out.line("es_handled = true;");
  if (handler.event.variable != kNoToken)
    out.lineAt(handler.event.variable, "const {0} &{1} = static_cast<const {0} &>(es_event);", type,
               tokens.text(handler.event.variable));
  std::vector<Edit> verdicts;
  syntax::forEachStatement(handler, [&](const Statement &statement) {
    if (statement.kind == StatementKind::Resume || statement.kind == StatementKind::Pass)
      verdicts.push_back({{statement.range.begin, statement.range.begin + 1},
                          statement.kind == StatementKind::Resume ? "return true" : "return false"});
  });
  out.source(handler.children.front().range, std::move(verdicts));
  out.line("break;");
  out.close();
}

} // namespace

void declareWiring(const Unit &unit, Writer &out) {
  const syntax::Class &written = writtenClass(unit);
  for (const syntax::Input &input : written.inputs)
    out.line("void es_input_{}(CEntity *activator, CEntity *caller);", unit.tokens().text(input.name));
  for (const TokenIndex output : written.outputs)
    out.lineAt(output, "void {}(CEntity *activator = nullptr);", unit.tokens().text(output));
  if (written.handlers) out.line("bool es_handle(const CEntityEvent &es_event);");
}

void defineInputs(const Unit &unit, Writer &out) {
  const syntax::Class &written = writtenClass(unit);
  for (const syntax::Input &input : written.inputs) {
    out.blank();
    out.lineAt(input.name,
               "void {}::es_input_{}([[maybe_unused]] CEntity *activator, [[maybe_unused]] CEntity *caller)",
               unit.tokens().text(written.name), unit.tokens().text(input.name));
    out.source(input.body);
  }
}

void defineHandlers(const Unit &unit, Writer &out) {
  const syntax::Class &written = writtenClass(unit);
  if (!written.handlers) return;
  out.blank();
  out.open("bool {}::es_handle(const CEntityEvent &es_event) {{", unit.tokens().text(written.name));
  // A handler that ends with `break`, or at its closing brace, has taken the event too.
  out.line("bool es_handled = false;");
  out.line("switch (es_event.ee_slEvent) {{");
  for (const Statement &entry : written.handlers->body.children) {
    if (entry.isHandler())
      defineHandler(entry, unit, out);
    else
      out.source(entry.range);
  }
  out.line("}}");
  out.line("return es_handled;");
  out.close();
}

void defineOutputs(const Unit &unit, std::string_view table, Writer &out) {
  const syntax::Class &written = writtenClass(unit);
  for (std::size_t index = 0; index < written.outputs.size(); ++index)
    out.line("void {}::{}(CEntity *activator) {{ es::detail::fire_output({}, {}[{}], activator); }}",
             unit.tokens().text(written.name), unit.tokens().text(written.outputs[index]),
             written.isTrait ? "*GetEntity()" : "*this", table, index);
}

} // namespace ecc::emit
