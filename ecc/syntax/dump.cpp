#include "syntax/tree.h"

#include <fmt/format.h>

namespace ecc::syntax {
namespace {

std::string_view nameOf(StatementKind kind) {
  switch (kind) {
  case StatementKind::Simple: return "simple";
  case StatementKind::Block: return "block";
  case StatementKind::Sequence: return "sequence";
  case StatementKind::If: return "if";
  case StatementKind::Branch: return "branch";
  case StatementKind::While: return "while";
  case StatementKind::DoWhile: return "do";
  case StatementKind::For: return "for";
  case StatementKind::Switch: return "switch";
  case StatementKind::Macro: return "macro";
  case StatementKind::Try: return "try";
  case StatementKind::Conditional: return "conditional";
  case StatementKind::Directive: return "directive";
  case StatementKind::Attribute: return "attribute";
  case StatementKind::CaseLabel: return "case";
  case StatementKind::Label: return "label";
  case StatementKind::Goto: return "goto";
  case StatementKind::Break: return "break";
  case StatementKind::Continue: return "continue";
  case StatementKind::Return: return "return";
  case StatementKind::Jump: return "jump";
  case StatementKind::Call: return "call";
  case StatementKind::Stop: return "stop";
  case StatementKind::Resume: return "resume";
  case StatementKind::Pass: return "pass";
  case StatementKind::On: return "on";
  case StatementKind::Otherwise: return "otherwise";
  case StatementKind::Wait: return "wait";
  case StatementKind::AutoWait: return "autowait";
  case StatementKind::WaitEvent: return "waitevent";
  case StatementKind::AutoCall: return "autocall";
  case StatementKind::WaitUntil: return "waituntil";
  case StatementKind::Await: return "await";
  case StatementKind::Race: return "race";
  case StatementKind::Sync: return "sync";
  case StatementKind::Fork: return "branch-strand";
  case StatementKind::Defer: return "defer";
  }
  return {};
}

class Dumper {
public:
  explicit Dumper(const Tokens &tokens) : tokens_(tokens) {}

  std::string run(const File &file) {
    line(0, "file", {word(file.id)});
    if (file.prologue != kNoToken) line(1, "prologue", {});
    for (const TokenIndex use : file.uses) line(1, "uses", {word(use)});
    for (const Enum &enumeration : file.enums) {
      line(1, "enum", {word(enumeration.name)});
      for (const Enumerator &entry : enumeration.enumerators)
        line(2, "value", {tokens_.spelling(entry.value), word(entry.name), word(entry.label)});
    }
    for (const Event &event : file.events) {
      line(1, "event", {word(event.name)});
      for (const TokenRange member : event.members) line(2, "member", {tokens_.spelling(member)});
    }
    for (const Class &entry : file.classes) dumpClass(entry);
    return text_;
  }

private:
  std::string word(TokenIndex token) const { return std::string(tokens_.text(token)); }
  std::string code(TokenRange range) const {
    return range.empty() ? "" : "`" + tokens_.spelling(range) + "`";
  }
  std::string target(Target target) const {
    return (target.qualified() ? word(target.className) + "::" : "") + word(target.name);
  }

  void line(std::size_t depth, std::string_view kind, std::initializer_list<std::string> parts) {
    text_.append(depth * 2, ' ').append(kind);
    for (const std::string &part : parts)
      if (!part.empty()) text_ += " " + part;
    text_ += '\n';
  }

  void dumpClass(const Class &entity) {
    line(1,
         entity.isTrait           ? "trait"
         : entity.isFreeProcedure ? "free"
                                  : "class",
         {word(entity.name), entity.isTrait || entity.isFreeProcedure ? "" : ":", word(entity.base)});
    for (const TraitUse &use : entity.traits) {
      line(2, word(use.keyword), {word(use.name)});
      for (const TokenRange value : use.values) line(3, "value", {code(value)});
    }
    for (const Input &input : entity.inputs) line(2, "input", {word(input.name)});
    for (const TokenIndex output : entity.outputs) line(2, "output", {word(output)});
    if (entity.handlers)
      for (const Statement &handler : entity.handlers->body.children) dumpStatement(handler, 2);
    for (const TokenIndex feature : entity.features) line(2, "feature", {word(feature)});
    for (const Property &property : entity.properties)
      line(2, "property",
           {word(property.id), word(property.typePrefix), tokens_.spelling(property.type),
            word(property.name), word(property.label), code(property.defaultValue)});
    for (const Component &component : entity.components)
      line(2, "component",
           {word(component.id), word(component.kind), word(component.name), word(component.path)});
    for (const auto &entry : entity.functions)
      if (const auto *function = std::get_if<Function>(&entry)) line(2, "function", {code(function->head)});
    for (const auto &entry : entity.procedures) {
      const auto *procedure = std::get_if<Procedure>(&entry);
      if (procedure == nullptr) continue;
      line(2, "procedure",
           {word(procedure->name), word(procedure->parameter.type), word(procedure->parameter.variable),
            procedure->overridden.name == kNoToken ? "" : "overrides " + target(procedure->overridden)});
      for (const Statement &statement : procedure->body.children) dumpStatement(statement, 3);
    }
  }

  void dumpStatement(const Statement &statement, std::size_t depth) {
    line(depth, nameOf(statement.kind),
         {target(statement.target),
          code(statement.kind == StatementKind::Simple ? statement.range : statement.head),
          word(statement.event.type), word(statement.event.variable)});
    for (const Statement &child : statement.children) dumpStatement(child, depth + 1);
  }

  const Tokens &tokens_;
  std::string text_;
};

} // namespace

std::string dump(const File &file, const Tokens &tokens) { return Dumper(tokens).run(file); }

} // namespace ecc::syntax
