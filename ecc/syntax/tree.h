#pragma once

#include "lex/tokens.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

/// The syntax tree. Nodes point into the file's tokens; an absent part is `kNoToken` or an empty range.
namespace ecc::syntax {

/// `Procedure` or `Class::Procedure`. Namespaces may stand before either, and then the last counts as the
/// class.
struct Target {
  TokenIndex className = kNoToken;
  TokenIndex name = kNoToken;

  bool qualified() const { return className != kNoToken; }
};

/// `EHit` or `EHit eHit`, where an event is received. Here and below, the token of a qualified name is its
/// last.
struct EventBinding {
  TokenIndex type = kNoToken;
  TokenIndex variable = kNoToken;
};

enum class StatementKind : std::uint8_t {
  Simple,   ///< an expression statement or a declaration
  Block,    ///< `{ children }`
  Sequence, ///< children without braces: a marked substatement, or a branch of `#if`
  If,       ///< children are `Branch`es; only an `else` has no head
  Branch,   ///< from its keyword or directive to the end of its one child
  While,    ///< this and the next four have one child
  DoWhile,
  For,
  Switch,
  Macro,       ///< `FOREACH(...) child`
  Try,         ///< children are `Branch`es: the try block, then each catch
  Conditional, ///< `#if` to `#endif`; children are `Branch`es
  Directive,
  Attribute,
  CaseLabel,
  Label,
  Goto,
  Break,
  Continue,
  Return,
  Jump,
  Call,
  Stop,
  Resume,
  Pass,
  On, ///< a handler, with one child
  Otherwise,
  Wait, ///< children are handlers and directives
  AutoWait,
  WaitEvent,
  AutoCall,
  WaitUntil,
  Await, ///< only as `Statement::awaited`
  Race,  ///< children are arms. With a head, there is one, for each element.
  Sync,
  Fork, ///< `branch`. This and the next have one child.
  Defer,
};

constexpr bool hasArms(StatementKind kind) {
  return kind == StatementKind::Race || kind == StatementKind::Sync;
}
constexpr bool hasOwnStrands(StatementKind kind) { return hasArms(kind) || kind == StatementKind::Fork; }

/// Only the native target has it.
constexpr bool isOfStrands(StatementKind kind) {
  using enum StatementKind;
  return hasOwnStrands(kind) || kind == Defer || kind == Await || kind == WaitUntil;
}

/// A `branch` and a `defer` count, since their code too runs at another time.
constexpr bool isWait(StatementKind kind) {
  using enum StatementKind;
  return kind == Wait || kind == AutoWait || kind == WaitEvent || kind == AutoCall || isOfStrands(kind);
}

/// A statement that carries an event to another procedure.
constexpr bool isTransfer(StatementKind kind) {
  using enum StatementKind;
  return kind == Return || kind == Jump || kind == Call;
}

/// A statement with which a handler says what becomes of its event and of its wait.
constexpr bool isVerdict(StatementKind kind) {
  using enum StatementKind;
  return kind == Stop || kind == Resume || kind == Pass;
}

struct Statement {
  StatementKind kind = StatementKind::Simple;
  /// Whether this is, or contains, a waiting statement.
  bool waits = false;
  /// Counts from 0 in each procedure.
  std::uint32_t id = 0;
  TokenRange range;
  /// The C++ that the statement carries: a condition, a loop header, a delay, an event or a label's name.
  TokenRange head;
  Target target;
  EventBinding event;
  std::vector<Statement> children;
  /// The one `await` in its own C++, if there is any. That runs first, and the C++ then gets its result.
  std::vector<Statement> awaited;
  /// Of an `Await`: what stands before `->`.
  TokenRange object;

  bool isWait() const { return syntax::isWait(kind); }
  bool isHandler() const { return kind == StatementKind::On || kind == StatementKind::Otherwise; }
  bool isLoop() const {
    return kind == StatementKind::While || kind == StatementKind::DoWhile || kind == StatementKind::For;
  }
};

/// Calls `visit` on a statement and on everything inside it, in source order.
template <class Visitor> void forEachStatement(const Statement &statement, const Visitor &visit) {
  visit(statement);
  for (const Statement &await : statement.awaited) visit(await);
  for (const Statement &child : statement.children) forEachStatement(child, visit);
}

/// Each is a whole `[[...]]`.
using Attributes = std::vector<TokenRange>;

struct Enumerator {
  TokenRange value;
  TokenIndex name = kNoToken;
  TokenIndex label = kNoToken;
};

/// The namespaces around a declaration, such as `game::ai`, or nothing.
using Scope = std::string;

/// A name as it is written outside all namespaces.
inline std::string qualified(std::string_view scope, std::string_view name) {
  return std::string(scope) + (scope.empty() ? "" : "::") + std::string(name);
}

/// Whether C++ could mean the first name by `written`, from inside `scope`.
inline bool isNamed(std::string_view qualifiedName, std::string_view written, std::string_view scope) {
  if (written.starts_with("::")) return written.substr(2) == qualifiedName;
  while (qualified(scope, written) != qualifiedName) {
    if (scope.empty()) return false;
    const std::size_t cut = scope.rfind("::");
    scope = scope.substr(0, cut == std::string_view::npos ? 0 : cut);
  }
  return true;
}

/// Of the declarations that a name could mean, C++ takes the one that ranks highest: that of the innermost
/// scope, or else one that `using` may have brought in. 0 is for a declaration that it cannot mean.
inline std::size_t rankOf(std::string_view qualifiedName, std::string_view written, std::string_view scope) {
  if (isNamed(qualifiedName, written, scope)) return 1 + qualifiedName.size();
  return qualifiedName.ends_with("::" + std::string(written)) ? 1 : 0;
}

/// One block. `inside` is the scope of what it holds.
struct Namespace {
  Scope inside;
  TokenIndex name = kNoToken;
  TokenRange range;
};

struct Enum {
  Scope scope;
  TokenIndex name = kNoToken;
  std::vector<Enumerator> enumerators;
};

struct Event {
  Scope scope;
  Attributes attributes;
  TokenIndex name = kNoToken;
  /// One C++ declaration each.
  std::vector<TokenRange> members;
};

struct Property {
  Attributes attributes;
  /// The string in `["VER >= 107"]`.
  TokenIndex condition = kNoToken;
  TokenIndex id = kNoToken;
  /// `enum` or `flags`.
  TokenIndex typePrefix = kNoToken;
  TokenRange type;
  TokenIndex name = kNoToken;
  /// All the `[...]` after the name.
  TokenRange bounds;
  TokenIndex label = kNoToken;
  TokenIndex shortcut = kNoToken;
  TokenRange colour;
  TokenRange defaultValue;
  TokenRange flags;

  TokenIndex begin() const { return std::min({id, typePrefix, type.empty() ? name : type.begin}); }
};

struct Component {
  TokenIndex id = kNoToken;
  bool editorOnly = false;
  TokenIndex kind = kNoToken;
  TokenIndex name = kNoToken;
  TokenIndex path = kNoToken;

  TokenIndex begin() const { return std::min(id, kind); }
};

/// An entry of `functions:`. Without a body it may be any member declaration.
struct Function {
  TokenRange head;
  TokenRange body;
};

struct Procedure {
  Attributes attributes;
  TokenIndex name = kNoToken;
  EventBinding parameter;
  /// These two are for a typed procedure. Each parameter is a declaration.
  TokenRange result;
  std::vector<TokenRange> parameters;
  Target overridden;
  /// Has no children when only the declarations were parsed.
  Statement body;
  std::uint32_t statementCount = 0;

  bool isTyped() const { return !result.empty(); }
};

/// A preprocessor line between functions or procedures.
struct Directive {
  TokenIndex token = kNoToken;
};

/// An entry of `traits` or `requires`.
struct TraitUse {
  /// The word `traits` or `requires`.
  TokenIndex keyword = kNoToken;
  TokenIndex name = kNoToken;
  /// Each is meant to read `m_fHealth = 50.0f`.
  std::vector<TokenRange> values;
};

struct Input {
  TokenIndex name = kNoToken;
  TokenRange body;
};

/// A class or a trait. Either may have every part here; the model says which are out of place. A free
/// procedure is a class of its own name that holds nothing else.
struct Class {
  Scope scope;
  Attributes attributes;
  bool isTrait = false;
  bool isFreeProcedure = false;
  bool exported = false;
  TokenIndex name = kNoToken;
  TokenIndex base = kNoToken;
  TokenIndex end = kNoToken;
  TokenIndex displayName = kNoToken;
  TokenIndex thumbnail = kNoToken;
  std::vector<TokenIndex> features;
  std::vector<Property> properties;
  /// The inside of the braces after the properties.
  TokenRange plainMembers;
  std::vector<Component> components;
  std::vector<std::variant<Function, Directive>> functions;
  std::vector<std::variant<Procedure, Directive>> procedures;
  std::vector<TraitUse> traits;
  std::vector<Input> inputs;
  std::vector<TokenIndex> outputs;
  /// The section `handlers:`, shaped as a procedure whose name is the heading and whose body is one `Wait`.
  std::optional<Procedure> handlers;

  TokenIndex placeOfBase() const { return base == kNoToken ? name : base; }
};

/// C++ that stands outside any class and any `%{ %}`. It goes to the header.
struct CppDeclaration {
  Scope scope;
  TokenRange range;
};

/// Something that the classic language does not have.
struct NewForm {
  TokenIndex token = kNoToken;
  /// Such as "a namespace".
  std::string_view what;
};

struct File {
  TokenIndex id = kNoToken;
  /// The C++ block that directly follows the id. It goes before the file's own header.
  TokenIndex prologue = kNoToken;
  /// The other C++ blocks before the last class, and those after it.
  std::vector<TokenIndex> blocks;
  std::vector<TokenIndex> trailingBlocks;
  std::vector<TokenIndex> uses;
  /// Each comes before those inside it.
  std::vector<Namespace> namespaces;
  std::vector<Enum> enums;
  std::vector<Event> events;
  std::vector<CppDeclaration> cpp;
  /// With the traits and the free procedures.
  std::vector<Class> classes;
  /// The first one, of those that the syntax alone shows.
  std::optional<NewForm> newForm;
};

/// An indented outline, for `--dump=syntax`.
std::string dump(const File &file, const Tokens &tokens);

} // namespace ecc::syntax
