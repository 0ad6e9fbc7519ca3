#include "lsp/features.h"
#include "model/build_class.h"
#include "source/paths.h"
#include "source/utf8.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::lsp {
namespace {

using Kind = Symbol::Kind;

constexpr int kKeyword = 14;
constexpr int kFile = 17;
constexpr int kValue = 12;

int completionKindOf(Kind kind) {
  switch (kind) {
  case Kind::Namespace: return 9;
  case Kind::Alias:
  case Kind::Struct: return 22;
  case Kind::Enum: return 13;
  case Kind::Enumerator: return 20;
  case Kind::Event:
  case Kind::Output: return 23;
  case Kind::Field: return 5;
  case Kind::Class: return 7;
  case Kind::Trait: return 8;
  case Kind::Property: return 10;
  case Kind::Component: return 21;
  case Kind::Procedure: return 3;
  default: return 2;
  }
}

class Completer {
public:
  Completer(Project &project, Resolver &resolver, std::uint32_t offset)
      : project_(project), resolver_(resolver), tokens_(resolver.tokens()), text_(tokens_.file().text()),
        typed_{&tokens_.file(), offset, offset} {}

  Completions run(const std::vector<std::string> &files) {
    const std::string_view line =
        text_.substr(0, typed_.end).substr(text_.substr(0, typed_.end).rfind('\n') + 1);
    const bool isInString = std::ranges::count(line, '"') % 2 == 1;
    if (isInString) typed_.begin -= static_cast<std::uint32_t>(line.size() - line.rfind('"') - 1);
    while (!isInString && typed_.begin > 0 && isNameCharacter(text_[typed_.begin - 1])) --typed_.begin;
    // The last token that ends before what is being typed.
    TokenIndex next = 0;
    while (next < tokens_.size() && tokens_[next].end() <= typed_.begin - (isInString ? 1 : 0)) ++next;
    while (next > 0 && tokens_[next - 1].isMissing()) --next;
    if (!isInString && line.find("//") != std::string_view::npos) return {};
    if (const TokenIndex around = firstEndingAfter(tokens_, typed_.end == 0 ? 0 : typed_.end - 1);
        holdsWords(tokens_.kind(around)) && tokens_[around].offset < typed_.end)
      return {{}, true, typed_};
    for (const syntax::Namespace &space : resolver_.module().tree.namespaces)
      if (space.name < next && next < space.range.end) scope_ = space.inside;
    if (isInString)
      completeString(next - 1, files);
    else
      completeName(next - 1);
    return {std::move(items_), isInCpp_, typed_};
  }

private:
  void add(std::string_view label, int kind, const std::string &detail = {}, std::string_view inserted = {}) {
    if (!labels_.emplace(label).second) return;
    const std::string text = asUtf8(inserted.empty() ? label : inserted);
    items_.push_back(json::Object{{"label", asUtf8(label)},
                                  {"kind", kind},
                                  {"detail", asUtf8(detail)},
                                  {"sortText", fmt::format("{:05}", items_.size())},
                                  {"textEdit", json::Object{{"range", rangeOf(typed_)}, {"newText", text}}}});
  }

  void addAll(const std::vector<Symbol> &symbols, std::initializer_list<Kind> kinds) {
    for (const Symbol &symbol : symbols)
      if (llvm::is_contained(kinds, symbol.kind) && !symbol.isConstructor())
        add(symbol.name(), completionKindOf(symbol.kind), symbol.detail());
  }

  void addVisible(std::initializer_list<Kind> kinds) {
    for (const model::Module *module : resolver_.visible())
      for (const Symbol &symbol : resolver_.symbolsIn(*module))
        if (!symbol.isMember() && llvm::is_contained(kinds, symbol.kind))
          add(spellingOf(symbol), completionKindOf(symbol.kind), symbol.detail());
  }

  /// With as few qualifiers as it needs where the cursor is.
  std::string spellingOf(const Symbol &symbol) const {
    std::string name = symbol.qualifiedName();
    if (symbol.kind == Kind::Enumerator &&
        !symbol.module->tokens.isAny(symbol.owner - 1, {"class", "struct"}))
      name.erase(symbol.scope.size() - symbol.ownerName().size(), symbol.ownerName().size() + 2);
    std::size_t start = name.rfind(':') + 1;
    while (start > 0 && !syntax::isNamed(name, name.substr(start), scope_))
      start = name.rfind(':', start - 3) + 1;
    return name.substr(start);
  }

  /// The word that a list of strings or of names starts with.
  std::string_view headOfList(TokenIndex last) const {
    while (tokens_.is(last, ",")) {
      const TokenIndex open = tokens_.is(last - 1, ")") ? tokens_[last - 1].partner : last;
      last = open == kNoToken || open < 2 ? kNoToken : open - 2;
    }
    return tokens_.text(last);
  }

  void addFeatures(bool needsQuotes) {
    for (const std::string_view feature : model::knownFeatures())
      add(feature, kValue, {}, needsQuotes ? fmt::format("\"{}\"", feature) : "");
  }

  void completeString(TokenIndex last, const std::vector<std::string> &files) {
    if (headOfList(last) == "features") addFeatures(false);
    if (!tokens_.is(last, "uses")) return;
    std::vector<std::string> folders = project_.settings().includeFolders;
    folders.push_back(parentPath(resolver_.module().path()));
    for (const std::string &file : files) {
      for (const std::string &folder : folders) {
        const std::optional<std::string> below =
            file == resolver_.module().path() ? std::nullopt : pathBelow(folder, file);
        if (!below) continue;
        add(withoutExtension(*below), kFile);
        break;
      }
    }
  }

  /// Whether a colon at this token follows the head of a procedure, and not that of a handler.
  bool startsOverrideClause(TokenIndex colon) const {
    if (!tokens_.is(colon, ":") || !tokens_.is(colon - 1, ")")) return false;
    const TokenIndex open = tokens_[colon - 1].partner;
    return open != kNoToken && !tokens_.isAny(open - 1, {"on", "otherwise"}) &&
           (tokens_.isAny(open - 2, {"}", ";", ":", "]"}) || isProcedureHead(open - 1));
  }

  bool wantsEvent(TokenIndex last) const {
    if (tokens_.is(last, "return")) return isInProcedures(last);
    if (tokens_.is(last, "("))
      return tokens_.isAny(last - 1, {"on", "otherwise", "SendEvent"}) || isProcedureHead(last - 1);
    const TokenIndex open = tokens_.is(last, ")") ? tokens_[last].partner : kNoToken;
    return open != kNoToken && (tokens_.is(open - 1, "waitevent") ||
                                tokens_.is(tokens_.is(open - 2, "::") ? open - 4 : open - 2, "autocall"));
  }

  /// Of the places that want an event, those where any C++ may give it.
  bool takesExpression(TokenIndex last) const {
    return tokens_.is(last, "return") || tokens_.is(last - 1, "SendEvent");
  }

  bool isInProcedures(TokenIndex at) const {
    const syntax::Class *entity = classAt(at);
    if (entity != nullptr && entity->isFreeProcedure) return true;
    for (at = std::min(at, tokens_.size()); at-- > (entity == nullptr ? 0 : entity->name);)
      if (tokens_.is(at, "procedures") && tokens_.is(at + 1, ":")) return true;
    return false;
  }

  /// The last that starts before a token, since its end may be what is being typed.
  const syntax::Class *classAt(TokenIndex at) const {
    for (const syntax::Class &entity : llvm::reverse(resolver_.module().tree.classes))
      if (entity.name <= at) return &entity;
    return nullptr;
  }

  /// Whether a property without an id can start after this token.
  bool startsProperty(TokenIndex last) const {
    const syntax::Class *entity = classAt(last);
    if (entity == nullptr || !resolver_.module().hasNewForms || !tokens_.isAny(last, {":", ";"}))
      return false;
    TokenIndex heading = last;
    for (; heading > entity->name && !tokens_.is(heading, ":") && !tokens_.is(heading, "{"); --heading)
      heading = std::min(heading, tokens_[heading].partner);
    return tokens_.is(heading - 1, "properties");
  }

  bool isProcedureHead(TokenIndex name) const {
    if (!tokens_.isIdentifier(name) || !isInProcedures(name)) return false;
    if (const syntax::Class *entity = classAt(name); entity != nullptr && entity->isFreeProcedure)
      return false;
    int depth = 0;
    for (TokenIndex at = name; !(tokens_.is(at, "procedures") && tokens_.is(at + 1, ":")); --at)
      depth += tokens_.is(at, "{") ? 1 : tokens_.kind(at) == TokenKind::RBrace ? -1 : 0;
    return depth == 0;
  }

  bool startsTarget(TokenIndex last) const {
    return tokens_.isAny(last, {"jump", "call", "autocall", "await"});
  }

  /// Whether the object before the `.` or `->` at a token stands after `await`.
  bool followsAwait(TokenIndex at) const {
    while (tokens_.isAny(at, {".", "->", ")", "]"}) || (tokens_.isIdentifier(at) && !tokens_.is(at, "await")))
      at = std::min(at, tokens_[at].partner) - 1;
    return tokens_.is(at, "await");
  }

  void completeQualified(TokenIndex scopeOperator) {
    const std::vector<Symbol> names = resolver_.namesAfter(scopeOperator);
    const TokenIndex before = startOfName(tokens_, scopeOperator - 1) - 1;
    if (startsTarget(before) || startsOverrideClause(before))
      return addAll(names, {Kind::Procedure, Kind::Class, Kind::Namespace});
    isInCpp_ = !wantsEvent(before) || takesExpression(before);
    if (wantsEvent(before)) return addAll(names, {Kind::Event, Kind::Namespace});
    addAll(names, {Kind::Function, Kind::Property, Kind::Enumerator, Kind::Enum, Kind::Struct, Kind::Alias,
                   Kind::Event, Kind::Class, Kind::Trait, Kind::Namespace});
  }

  void completeName(TokenIndex last) {
    if (tokens_.isAny(last, {".", "->"})) {
      isInCpp_ = true;
      const std::vector<Symbol> members = resolver_.membersAfter(last);
      if (followsAwait(last)) {
        addAll(members, {Kind::Procedure});
        addVisible({Kind::Procedure});
        add("Ended", completionKindOf(Kind::Procedure), "void Ended()");
      }
      return addAll(members, {Kind::Field, Kind::Property, Kind::Function, Kind::Output});
    }
    if (tokens_.is(last, "::")) return completeQualified(last);
    const std::optional<Symbol> own = resolver_.typeAround(last);
    const std::vector<Symbol> &members = resolver_.membersOf(own);
    if (startsTarget(last)) {
      addAll(members, {Kind::Procedure});
      if (!tokens_.is(last, "autocall")) addVisible({Kind::Procedure});
      if (tokens_.is(last, "await")) addAll(members, {Kind::Property});
      return;
    }
    if (startsOverrideClause(last)) {
      for (const Symbol &member : members)
        if (member.kind == Kind::Procedure && member.module != own->module && member.name() != "Main")
          add(fmt::format("{}::{}",
                          member.module->entityClass->syntax->scope == own->scope
                              ? std::string(member.ownerName())
                              : member.scope,
                          member.name()),
              completionKindOf(member.kind), member.detail());
      return;
    }
    if (wantsEvent(last)) {
      isInCpp_ = takesExpression(last);
      return addVisible({Kind::Event});
    }
    if (headOfList(last) == "features") return addFeatures(true);
    if (headOfList(last) == "traits" || headOfList(last) == "requires") return addVisible({Kind::Trait});
    if (tokens_.isAny(last, {"enum", "flags"})) return addVisible({Kind::Enum});
    if (tokens_.kind(last) == TokenKind::Number && tokens_.isAny(last - 1, {",", ":", "]"}) &&
        !isInProcedures(last)) {
      for (const auto &[word, type] : project_.settings().types.properties)
        add(word, kKeyword, "property type");
      for (const auto &[word, constant] : project_.settings().types.components)
        add(word, kKeyword, "component kind");
      return;
    }
    if (startsProperty(last)) {
      addVisible({Kind::Struct, Kind::Enum, Kind::Alias});
      for (const char *word :
           {"bool", "int", "float", "double", "es::Ref", "std::string", "std::array", "std::vector",
            "std::deque", "std::map", "std::set", "std::optional", "std::pair"})
        add(word, kKeyword, "property type");
      return;
    }
    isInCpp_ = true;
    addAll(members, {Kind::Property, Kind::Field, Kind::Function, Kind::Component, Kind::Output});
    addVisible({Kind::Event, Kind::Enumerator, Kind::Enum, Kind::Class, Kind::Trait, Kind::Struct,
                Kind::Alias, Kind::Namespace});
    if (resolver_.module().hasNewForms && isInProcedures(last))
      for (const char *word : {"await", "branch", "defer", "race", "sync", "waituntil"}) add(word, kKeyword);
    for (const char *word : {"autocall", "autowait", "call", "jump", "on", "otherwise", "pass", "resume",
                             "return", "stop", "wait", "waitevent"})
      if (isInProcedures(last)) add(word, kKeyword);
  }

  Project &project_;
  Resolver &resolver_;
  const Tokens &tokens_;
  std::string_view text_;
  /// What a completion replaces.
  Span typed_;
  std::string scope_;
  json::Array items_;
  bool isInCpp_ = false;
  std::set<std::string> labels_;
};

} // namespace

Completions complete(Project &project, Resolver &resolver, std::uint32_t offset,
                     const std::vector<std::string> &files) {
  return Completer(project, resolver, offset).run(files);
}

} // namespace ecc::lsp
