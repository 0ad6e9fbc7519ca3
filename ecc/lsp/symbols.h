#pragma once

#include "lsp/locals.h"
#include "lsp/project.h"
#include "model/surroundings.h"
#include "source/utf8.h"

namespace ecc::lsp {

/// Something that a file declares.
struct Symbol {
  enum class Kind : std::uint8_t {
    File, ///< what `uses` or a class component names
    Namespace,
    Alias,
    Enum,
    Enumerator,
    Struct,
    Event,
    Field,
    Class,
    Trait,
    Property,
    Component,
    Function,
    Procedure,
    Input,
    Output,
    Local,
  };

  Kind kind = Kind::File;
  const model::Module *module = nullptr;
  TokenIndex nameToken = kNoToken;
  /// The whole declaration.
  TokenRange extent;
  /// The name of the enum, struct, event, class or trait that it is in, or none.
  TokenIndex owner = kNoToken;
  /// The namespaces and types around it.
  std::string scope{};
  /// Only a procedure has one.
  const syntax::Statement *body = nullptr;

  std::string qualifiedName() const { return syntax::qualified(scope, name()); }
  std::string_view name() const { return module->tokens.text(nameToken); }
  std::string_view ownerName() const { return owner == kNoToken ? "" : module->tokens.text(owner); }
  Span span() const {
    return kind == Kind::File ? Span{module->source, 0, 0} : module->tokens.span(nameToken);
  }
  bool isMember() const {
    using enum Kind;
    return kind == Property || kind == Component || kind == Function || kind == Input || kind == Output ||
           kind == Field || (kind == Procedure && owner != kNoToken);
  }
  bool isConstructor() const { return kind == Kind::Function && name() == ownerName(); }
  /// Whether a variable can have it as its type, and members follow a `.` after that.
  bool hasMembers() const {
    return kind == Kind::Class || kind == Kind::Trait || kind == Kind::Struct || kind == Kind::Event;
  }
  bool holds(TokenIndex token) const { return extent.begin <= token && token < extent.end; }
  /// Whether both are one declaration, perhaps as two projects have read it.
  bool isSameAs(const Symbol &other) const;
  /// A line that says what it is, such as `FLOAT m_fSpeed`.
  std::string detail() const;
};

/// All that the file of a module declares. Each owner and each namespace comes before what is in it.
std::vector<Symbol> symbolsOf(const model::Module &module);

/// What the names in one file mean. It goes by the tokens around a name, so that it works in code that does
/// not parse.
class Resolver {
public:
  struct Mentions {
    std::vector<Span> certain;
    /// These have the symbol's name, and mean nothing else that is known.
    std::vector<Span> doubtful;
  };

  Resolver(Project &project, const model::Module &module);

  const Tokens &tokens() const { return module_.tokens; }
  const model::Module &module() const { return module_; }
  const model::Surroundings &surroundings() const { return surroundings_; }

  /// The token that an offset is in or just after, with a name or a string preferred. Else `kNoToken`.
  TokenIndex tokenAt(std::uint32_t offset) const;
  /// The word there, which may be a part of a C++ block, or else the token.
  Span wordAt(std::uint32_t offset) const;
  /// It is nothing where only a C++ compiler could tell.
  std::optional<Symbol> resolve(Span word);
  /// Its declaration is one. Of a word such as `STATE_CDoor_Open`, only the name counts.
  Mentions mentionsOf(const Symbol &symbol);
  const Locals &locals();
  /// Whether a token is this word, or a macro of the file whose text has it.
  bool standsFor(TokenIndex token, std::string_view word) const;
  /// A use of a macro that means the symbol there, though the macro's own word does not always. Else
  /// `kNoToken`.
  TokenIndex findSharedMacro(const Symbol &symbol);
  /// The words of the language are keywords only where the parser takes them so.
  bool isKeyword(TokenIndex token);

  /// This file, those that it reaches, and the built-ins.
  const std::vector<const model::Module *> &visible() const { return visible_; }
  const std::vector<Symbol> &symbolsIn(const model::Module &module);
  /// The members of a class, a trait, a struct or an event and of its bases, nearest first.
  const std::vector<Symbol> &membersOf(const std::optional<Symbol> &type);
  /// What can follow the `.` or `->` at a token. It is empty if the type before it is not clear.
  std::vector<Symbol> membersAfter(TokenIndex access);
  /// What can follow the `::` at a token.
  std::vector<Symbol> namesAfter(TokenIndex scopeOperator);
  /// The class, trait, struct or event whose members need no qualifier at a token.
  std::optional<Symbol> typeAround(TokenIndex token);
  /// What is no member and has the name that ends at a token of any visible file.
  std::optional<Symbol> lookUp(const model::Module &user, TokenIndex name);

private:
  /// What an expression leads to once `containers` levels of elements have been taken from it.
  struct Type {
    Symbol symbol;
    int containers = 0;
    /// One of them is a map, whose elements are pairs except after `[]` and `at`.
    bool isInMap = false;
    /// It is inside something such as `std::optional`, whose own members follow a `.`.
    bool isWrapped = false;

    /// As a loop or `front()` takes them.
    std::optional<Type> element() const {
      return isInMap || containers == 0 ? std::nullopt
                                        : std::optional(Type{symbol, containers - 1, false, isWrapped});
    }
  };

  /// Where a word stands inside a C++ block or a directive.
  struct WordContext {
    enum class Kind : std::uint8_t { NoCode, Qualified, Declared, Macro, Block } kind;
    std::string_view macro{};
  };

  // In mentions.cpp.
  WordContext contextInside(TokenIndex token, std::uint32_t offset);
  bool mayMean(Span word, const Symbol &symbol);
  std::optional<Symbol> resolveInText(TokenIndex token, Span word);
  /// What a name without qualifiers would mean at a token.
  std::optional<Symbol> resolveBare(TokenIndex token, std::string_view name);

  Terminal terminalAt(TokenIndex token);
  bool isLabel(TokenIndex token);
  std::optional<Symbol> resolveString(TokenIndex token);
  std::optional<Symbol> resolveName(TokenIndex token, std::string_view name);
  std::optional<Symbol> resolveGlobal(std::string_view written, std::string_view scope);
  std::string scopeAt(const model::Module &user, TokenIndex token);

  // In expression_types.cpp. `depth` counts the steps so far, since aliases and broken code can go in
  // circles.
  std::optional<Type> typeIn(const model::Module &user, TokenRange spelling, int depth);
  std::optional<Type> typeOfMember(const std::optional<Symbol> &member, int depth);
  std::optional<Type> typeOfVariable(TokenIndex use, int depth);
  std::optional<Type> typeOfCall(TokenIndex open, int depth);
  std::optional<Type> typeOfExpression(TokenIndex last, int depth);
  /// The class whose members follow the `.` or `->` at a token.
  std::optional<Symbol> objectBefore(TokenIndex access, int depth);
  std::optional<Symbol> memberNamed(TokenIndex name, int depth);

  Project &project_;
  const model::Module &module_;
  Diagnostics ignored_;
  model::Surroundings surroundings_;
  std::vector<const model::Module *> visible_;
  std::map<const model::Module *, std::vector<Symbol>> symbols_;
  std::map<std::pair<const model::Module *, TokenIndex>, std::vector<Symbol>> members_;
  /// By their offsets.
  std::map<std::uint32_t, Tokens> scannedTexts_;
  std::optional<Locals> locals_;
  /// The terminals of the words that are no names.
  std::optional<std::map<TokenIndex, Terminal>> terminals_;
};

inline bool holdsWords(TokenKind kind) { return kind == TokenKind::CppBlock || kind == TokenKind::Directive; }
/// The first token that ends after an offset, or the `End` token.
TokenIndex firstEndingAfter(const Tokens &tokens, std::uint32_t offset);
/// The first token of a name with its qualifiers.
TokenIndex startOfName(const Tokens &tokens, TokenIndex last);

} // namespace ecc::lsp
