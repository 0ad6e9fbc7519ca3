#pragma once

#include "emit/emit.h"
#include "emit/writer.h"

#include <array>

/// The parts of a file and of a class that both targets write alike.
namespace ecc::emit {

/// A writer for the output with the given ending, which has its first comment.
Writer startFile(const Unit &unit, std::string_view ending);

/// Letters and digits stay; every other byte becomes an underscore.
std::string asIdentifier(std::string_view text);

/// Makes the names that are generated for a procedure unique in the program, so that files can be compiled as
/// one.
std::string procedureSuffix(const Unit &unit, const graph::Procedure &procedure);

/// The constant that is the code of the event named at `type`.
std::string codeOfEvent(const Unit &unit, TokenIndex type);

/// Runs `write` with the namespaces open.
template <class Write> void inScope(const syntax::Scope &scope, Writer &out, const Write &write) {
  if (!scope.empty()) out.line("namespace {} {{", scope);
  write();
  if (!scope.empty()) out.line("}}");
}

/// What the header includes for the `uses` line with this index.
std::string usedHeader(const Unit &unit, std::size_t index);

/// What the header takes from the C++ blocks, either before the events or after them.
void declareLifted(const Unit &unit, Writer &out, bool followsEvents);
/// The C++ blocks between the first one and the class, less what has been lifted.
void writeBlocks(const Unit &unit, Writer &out);

/// A string token as written, or `""` if it is absent.
std::string_view literalOrEmpty(const Unit &unit, TokenIndex token);

/// Calls `write` for each property, under its `#if` if it has one.
template <class Write> void forEachProperty(const Unit &unit, Writer &out, const Write &write) {
  for (const model::Property &property : unit.module().entityClass->properties) {
    const bool conditional = property.syntax.condition != kNoToken;
    if (conditional) out.directive(fmt::format("#if {}", unit.module().unquoted(property.syntax.condition)));
    write(property);
    if (conditional) out.directive("#endif");
  }
}

/// Which of the preprocessor lines between procedures a list repeats.
enum class Directives : std::uint8_t { All, Conditionals };

/// Calls `write` for each procedure, with the preprocessor lines that stand between them.
template <class Write>
void forEachProcedure(const Unit &unit, Writer &out, Directives directives, const Write &write) {
  std::size_t next = 0;
  for (const auto &entry : unit.module().entityClass->syntax->procedures) {
    const auto *directive = std::get_if<syntax::Directive>(&entry);
    if (directive == nullptr)
      write(unit.graph[next++]);
    else if (directives == Directives::All ||
             unit.tokens().directiveKind(directive->token) != DirectiveKind::Other)
      out.directive(unit.tokens().text(directive->token));
  }
}

/// Adds a property's colour and flags, as the last two arguments of its table entry.
void writeColourAndFlags(const model::Property &property, Writer &out);

/// The methods that features ask for, the properties, the plain members and the functions. `exportPrefix`
/// goes before each function marked `export`.
void declareMembers(const Unit &unit, Writer &out, std::string_view exportPrefix);

void defineDefaults(const Unit &unit, Writer &out);
void defineFunctions(const Unit &unit, Writer &out);

/// `#define` lines for the names of the components.
void defineComponentNames(const Unit &unit, Writer &out);

/// A free function that a class may implement, named `<Class>_On<name>`.
struct ClassHook {
  std::string_view name;
  std::string_view parameters;
};

inline constexpr std::array kClassHooks{ClassHook{"InitClass", "void"},
                                        ClassHook{"EndClass", "void"},
                                        ClassHook{"Precache", "CDLLEntityClass *, INDEX"},
                                        ClassHook{"WorldInit", "CWorld *"},
                                        ClassHook{"WorldTick", "CWorld *"},
                                        ClassHook{"WorldRender", "CWorld *"},
                                        ClassHook{"WorldEnd", "CWorld *"}};

inline bool implements(const model::Class &entity, const ClassHook &hook) {
  return entity.has(fmt::format("ImplementsOn{}", hook.name));
}

} // namespace ecc::emit
