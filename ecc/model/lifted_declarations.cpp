#include "model/lifted_declarations.h"

#include "model/block_items.h"
#include "model/cpp_context.h"
#include "model/type_table.h"
#include "syntax/cpp_declaration.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <locale>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace ecc::model {
namespace {

using Kind = BlockItem::Kind;

/// Whether the name at `at` is that of a parameter, member or function being declared.
bool isBeingDeclared(const Tokens &code, TokenIndex at) {
  TokenIndex type = at - 1;
  while (code.isAny(type, {"*", "&", "&&"})) --type;
  const bool afterType =
      code.is(type, ">") || (code.isIdentifier(type) && !syntax::isExpressionKeyword(code.text(type)) &&
                             !code.isAny(type, {"const", "enum", "struct", "class", "typename"}));
  // In `[A * b]` and `= a * b;` the star multiplies.
  const bool isProduct = type != at - 1 && code.isAny(type - 1, {"=", "[", "return", "+", "-", "*", "/"});
  return afterType && !isProduct && !code.isCapitals(at) &&
         code.isAny(at + 1, {",", ")", "=", ";", "[", "(", "{", "}"});
}

/// A function's parentheses, without the names and the defaults in them. Empty for any other item.
std::string parameterTypesOf(const BlockItem &item) {
  if (item.words != nullptr || item.names.size() != 1) return {};
  const Tokens &code = *item.code;
  TokenIndex open = item.range.begin;
  while (open < item.range.end && !(code.is(open, "(") && code.is(open - 1, item.names.front())))
    open = code.skip(open);
  std::string types;
  for (TokenIndex at = open; open < item.range.end && at < code.skip(open); ++at) {
    if (code.is(at, "="))
      at = syntax::findListComma(code, {at, code.skip(open) - 1}) - 1;
    else if (!code.isIdentifier(at) || !isBeingDeclared(code, at))
      types += code.text(at);
  }
  return types;
}

class Lifter {
public:
  Lifter(Tokens &tokens, const syntax::File &file, const Settings &settings, Diagnostics &diagnostics)
      : tokens_(tokens), file_(file), settings_(settings), diagnostics_(diagnostics),
        blocks_(readBlockItems(tokens, file.blocks)), items_(blocks_.items), needs_(items_.size()) {}

  LiftedDeclarations run() {
    if (items_.empty()) return {};
    for (std::size_t index = 0; index < items_.size(); ++index)
      for (const std::string_view name : items_[index].names) byName_[name].push_back(index);
    for (const syntax::Event &event : file_.events)
      for (const TokenRange member : event.members) readNames(tokens_, member);
    for (const syntax::CppDeclaration &declaration : file_.cpp) readNames(tokens_, declaration.range);
    for (const syntax::Class &entity : file_.classes) {
      for (const auto &entry : entity.procedures) {
        const auto *procedure = std::get_if<syntax::Procedure>(&entry);
        if (procedure == nullptr || !procedure->isTyped()) continue;
        readNames(tokens_, procedure->result);
        for (const TokenRange parameter : procedure->parameters) readNames(tokens_, parameter);
      }
      for (const syntax::Property &property : entity.properties) {
        readNames(tokens_, property.type);
        readNames(tokens_, property.bounds);
      }
      readNames(tokens_, entity.plainMembers);
      for (const auto &entry : entity.functions)
        if (const auto *function = std::get_if<syntax::Function>(&entry)) readNames(tokens_, function->head);
    }
    do {
      for (; !unread_.empty(); unread_.pop_front()) readDependencies(unread_.front());
      for (std::size_t index = 0; index < items_.size(); ++index)
        if (needs_[index] == Need::None && belongsWithLifted(items_[index])) need(index, Need::Whole);
    } while (!unread_.empty());
    for (std::size_t index = 0; index < items_.size(); ++index)
      if (needs_[index] != Need::None) checkEarlierCalls(index);
    return results();
  }

private:
  enum class Need : std::uint8_t { None, Declaration, Whole };

  void need(std::size_t index, Need need) {
    if (index == BlockItem::kNone) return;
    if (items_[index].kind == Kind::Function) need = Need::Declaration;
    if (need <= needs_[index]) return;
    needs_[index] = need;
    unread_.push_back(index);
  }

  /// `self` is the item that the text belongs to. With `onlyMacros`, the text is the preprocessor's.
  void readNames(const Tokens &code, TokenRange range, const BlockItem *self = nullptr,
                 bool onlyMacros = false) {
    std::unordered_set<std::string_view> own;
    for (TokenIndex at = range.begin + 1; at < range.end; ++at)
      if (code.isIdentifier(at) && isBeingDeclared(code, at)) own.insert(code.text(at));
    for (TokenIndex at = range.begin; at < range.end; ++at) {
      if (!code.isIdentifier(at)) continue;
      const bool isOwn = onlyMacros || own.contains(code.text(at)) || code.isAny(at - 1, {".", "->"});
      const bool isPointedTo = code.isAny(at + 1, {"*", "&"}) && (self == nullptr || !hasCode(*self));
      if (!isOwn) noteName(code, at);
      const auto found = byName_.find(code.text(at));
      if (found == byName_.end()) continue;
      for (const std::size_t index : found->second) {
        const BlockItem &item = items_[index];
        if (&item == self || item.kind == Kind::Other ||
            (isOwn && (item.kind != Kind::Macro || !code.isCapitals(at)) && !onlyMacros) ||
            (onlyMacros && item.kind != Kind::Macro) ||
            (item.kind != Kind::Macro && isOtherwiseQualified(code, at, item)))
          continue;
        if (isPointedTo && !item.declaration.empty())
          need(index, Need::Declaration);
        else if (item.kind != Kind::Private)
          need(index, Need::Whole);
        else if (refused_.insert(index).second)
          reportPrivate(code.span(at), item, code.text(at));
      }
    }
  }

  /// Notes the operators in the bodies of an item's functions.
  void noteSymbols(const BlockItem &item) {
    const Tokens &code = *item.code;
    TokenIndex bodyEnd = 0;
    for (TokenIndex at = item.range.begin; at < item.range.end; ++at) {
      if (code.is(at, "{") && code.isAny(at - 1, {")", "const", "noexcept", "override"}))
        bodyEnd = std::max(bodyEnd, code.skip(at));
      if (at < bodyEnd && code.kind(at) == TokenKind::Operator) symbols_.insert(code.text(at));
    }
  }

  static bool hasCode(const BlockItem &item) {
    for (TokenIndex at = item.range.begin; at < item.range.end; ++at)
      if (item.code->is(at, "->")) return true;
    return false;
  }

  /// Whether this is `Other::name`, and so not the name that a function or variable outside `Other` has.
  static bool isOtherwiseQualified(const Tokens &code, TokenIndex at, const BlockItem &item) {
    return item.namespaces.empty() && item.subjects.empty() && item.kind != Kind::Portable &&
           code.is(at - 1, "::") &&
           (code.is(at - 2, ">") ||
            (code.isIdentifier(at - 2) && !syntax::isReservedWord(code.text(at - 2))));
  }

  void noteName(const Tokens &code, TokenIndex at) {
    const std::string_view name = code.text(at);
    if (!code.isAny(at + 1, {"*", "&"})) named_.insert(name);
    const bool isType = code.isIdentifier(at + 1) || code.isAny(at + 1, {"<", ">", "*", "&"});
    namesUnknownType_ =
        namesUnknownType_ ||
        (isType && !code.is(at - 1, "::") && std::islower(name.front(), std::locale::classic()) &&
         !name.ends_with("_t") && !syntax::isReservedWord(name) && !byName_.contains(name));
  }

  void reportPrivate(Span use, const BlockItem &item, std::string_view name) {
    diagnostics_
        .report(Diag::HeaderNeeds, use,
                "the header needs '{}' here, but only the .cpp can have it; make it constexpr or inline, or "
                "use it "
                "only in the bodies of the class's functions",
                name)
        .note(item.code->span(item.range.begin), "it is declared here");
  }

  void readDependencies(std::size_t index) {
    const BlockItem &item = items_[index];
    need(item.condition, Need::Whole);
    need(item.outerCondition, Need::Whole);
    for (const std::size_t branch : item.branches) need(branch, Need::Whole);
    if (item.kind == Kind::Macro) {
      readNames(*item.words, {2, item.words->size()}, &item);
      needPastedMacros(*item.words);
    } else if (item.words != nullptr) {
      if (item.kind != Kind::Include)
        readNames(*item.words, {1, item.words->size()}, &item, /*onlyMacros=*/true);
    } else if (needs_[index] == Need::Whole) {
      movesDeclaration_ = true;
      noteSymbols(item);
      readNames(*item.code, item.range, &item);
      for (std::size_t inner = index + 1; inner < items_.size() && items_[inner].owner == index; ++inner)
        need(inner, Need::Whole);
      checkInitializer(item);
    } else if (item.kind == Kind::Function) {
      readNames(*item.code, {item.range.begin, item.code->find(item.range, TokenKind::LBrace)}, &item);
    }
  }

  /// `SIZE_##x` may name any macro that starts with `SIZE_`, and `x##_SIZE` any that ends so.
  void needPastedMacros(const Tokens &words) {
    const auto isLiteral = [&](TokenIndex word) {
      for (TokenIndex at = 3; words.is(2, "(") && at < word && !words.is(at, ")"); ++at)
        if (words.is(at, words.text(word))) return false;
      return words.isIdentifier(word);
    };
    for (TokenIndex at = 3; at < words.size(); ++at) {
      if (!words.is(at, "#") || !words.is(at + 1, "#")) continue;
      const bool hasStart = isLiteral(at - 1);
      const bool hasEnd = isLiteral(at + 2);
      for (std::size_t index = 0; (hasStart || hasEnd) && index < items_.size(); ++index)
        if (const BlockItem &other = items_[index];
            other.kind == Kind::Macro && (hasStart ? other.names.front().starts_with(words.text(at - 1))
                                                   : other.names.front().ends_with(words.text(at + 2))))
          need(index, Need::Whole);
    }
  }

  /// Each file that includes the header evaluates the initialiser of a constant for itself.
  void checkInitializer(const BlockItem &item) {
    const Tokens &code = *item.code;
    for (TokenIndex at = item.initializer.begin; at < item.initializer.end; ++at) {
      const std::string_view name = code.text(at);
      if (!code.isIdentifier(at) || !code.is(at + 1, "(") || syntax::isReservedWord(name) ||
          isArithmeticType(name) || llvm::is_contained(item.names, name))
        continue;
      const auto found = byName_.find(name);
      const bool isHarmless = found == byName_.end() ? code.isCapitals(at) || code.isAny(at, {"min", "max"})
                                                     : llvm::all_of(found->second, [&](std::size_t callee) {
                                                         return items_[callee].kind != Kind::Function &&
                                                                items_[callee].kind != Kind::Other;
                                                       });
      if (isHarmless) continue;
      diagnostics_.report(
          Diag::HeaderInitializer, code.span(at),
          "'{}' moves to the header, so each file that includes it calls '{}' again; make it constexpr, "
          "or use it only in the bodies of the class's functions",
          item.names.front(), name);
      return;
    }
  }

  /// In the header a function comes before the code that stays in the blocks, so calls above it can find it.
  void checkEarlierCalls(std::size_t index) {
    const BlockItem &function = items_[index];
    const std::string parameters = parameterTypesOf(function);
    if (parameters.empty()) return;
    const std::string_view name = function.names.front();
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
      const BlockItem &item = items_[earlier];
      if (llvm::is_contained(item.names, name) && parameterTypesOf(item) == parameters) return;
      if (needs_[earlier] == Need::Whole || item.words != nullptr) continue;
      const Tokens &code = *item.code;
      for (TokenIndex at = item.range.begin; at < item.range.end; ++at) {
        if (!code.is(at, name) || !code.is(at + 1, "(") || code.isAny(at - 1, {".", "->", "::"}) ||
            isBeingDeclared(code, at))
          continue;
        diagnostics_
            .report(Diag::HeaderOverload, code.span(at),
                    "a later '{}' moves to the header, so this call may now mean that one; declare it above "
                    "the call",
                    name)
            .note(function.code->span(function.range.begin), "it is declared here");
        return;
      }
    }
  }

  bool isLifted(std::string_view name) const {
    const auto found = byName_.find(name);
    return found != byName_.end() && llvm::any_of(found->second, [&](std::size_t index) {
             return needs_[index] == Need::Whole && items_[index].kind == Kind::Portable;
           });
  }

  /// Whether an item that nothing names still changes what the header means.
  bool belongsWithLifted(const BlockItem &item) {
    switch (item.kind) {
    case Kind::Packing: return movesDeclaration_;
    case Kind::Include: return bringsNeededName(item);
    case Kind::UsingNamespace: return opensNeededName(item.code->text(item.range.end - 2));
    case Kind::Portable: return hasLiftedSubject(item);
    // Without it, a conversion could lead to another operator.
    case Kind::Function:
    case Kind::StaticFunction: return mayUseOperator(item.symbol) && hasLiftedSubject(item);
    default: return false;
    }
  }

  bool hasLiftedSubject(const BlockItem &item) const {
    for (TokenIndex at = item.subjects.begin; at < item.subjects.end; ++at)
      if (isLifted(item.code->text(at))) return true;
    return false;
  }

  bool mayUseOperator(std::string_view symbol) const {
    return symbols_.contains(symbol) || (symbol == "==" && symbols_.contains("!="));
  }

  bool opensNeededName(std::string_view space) const {
    bool isOfBlocks = false;
    for (std::size_t index = 0; index < items_.size(); ++index) {
      if (!llvm::is_contained(items_[index].namespaces, space)) continue;
      if (needs_[index] != Need::None) return true;
      isOfBlocks = true;
    }
    return !isOfBlocks && namesUnknownType_;
  }

  /// A later block is also where an include stands so that two headers do not include each other, so one is
  /// taken only for a name that it is seen to bring.
  bool bringsNeededName(const BlockItem &item) {
    const std::optional<Include> include = includeOf(*item.words);
    if (!include) return false;
    const std::string_view library = include->path.substr(0, include->path.find_first_of("/."));
    if (!include->isQuoted &&
        (named_.contains(library) || (library == include->path && named_.contains("std"))))
      return true;
    if (settings_.target != Target::Native) return false;

    if (!firstBlock_) firstBlock_ = readIncludes(tokens_, firstIncludes(), settings_);
    auto known = headers_.find(&item);
    if (known == headers_.end())
      known = headers_.emplace(&item, readIncludes(tokens_, {*include}, settings_)).first;
    const CppContext &header = known->second;
    return !header.includesScript && llvm::any_of(named_, [&](std::string_view name) {
      return header.names.declared.contains(name) && !firstBlock_->names.declared.contains(name);
    });
  }

  std::vector<Include> firstIncludes() {
    std::vector<Include> includes;
    if (file_.prologue == kNoToken) return includes;
    const BlockItems first = readBlockItems(tokens_, {file_.prologue});
    for (const BlockItem &item : first.items)
      if (const auto include = item.kind == Kind::Include ? includeOf(*item.words) : std::nullopt)
        includes.push_back(*include);
    return includes;
  }

  bool namesEvent(const BlockItem &item) const {
    for (TokenIndex at = item.range.begin; at < item.range.end; ++at)
      if (llvm::any_of(file_.events, [&](const syntax::Event &event) {
            return tokens_.text(event.name) == item.code->text(at);
          }))
        return true;
    return false;
  }

  /// Takes the item out of its block if the header is to have the only copy.
  std::string take(std::size_t index) {
    const BlockItem &item = items_[index];
    const auto erase = [&](TokenRange range) {
      const Span span = item.code->span(range);
      tokens_.repair(span.begin, span.end,
                     std::string(std::ranges::count(item.code->text(range), '\n'), '\n'));
    };
    for (const TokenRange argument : item.defaults) erase(argument);
    if (needs_[index] == Need::Declaration) return item.declaration;
    const std::string text = item.code->text(item.range);
    if (item.kind == Kind::Portable || item.kind == Kind::StaticFunction || item.kind == Kind::Include)
      erase(item.range);
    // Other files need not use it.
    return item.kind == Kind::StaticFunction ? "inline " + text : text;
  }

  bool hasMovedOwner(const BlockItem &item) const {
    return item.owner != BlockItem::kNone && needs_[item.owner] == Need::Whole;
  }

  LiftedDeclarations results() {
    LiftedDeclarations result;
    std::set<std::string_view> macros;
    // The events can only go where no `#if` or `#pragma pack` is open.
    std::size_t lastBreak = 0;
    std::size_t afterEvents = SIZE_MAX;
    bool isPacked = false;
    for (std::size_t index = 0; index < items_.size(); ++index) {
      const BlockItem &item = items_[index];
      if (needs_[index] == Need::None || hasMovedOwner(item)) continue;
      if (!isPacked && (item.condition == index ? item.outerCondition : item.condition) == BlockItem::kNone)
        lastBreak = result.pieces.size();
      if (item.kind == Kind::Packing) isPacked = !item.endsPacking;
      if (item.kind == Kind::Macro) macros.insert(item.names.front());
      if (needs_[index] == Need::Whole && afterEvents == SIZE_MAX && namesEvent(item))
        afterEvents = lastBreak;
      result.pieces.push_back({item.opening + take(index) + std::string(item.namespaces.size(), '}'),
                               item.code->span(item.range).begin});
    }
    if (isPacked) result.pieces.push_back({"#pragma pack()", result.pieces.back().offset});
    for (std::size_t index = afterEvents; index < result.pieces.size(); ++index)
      result.pieces[index].followsEvents = true;
    result.macros.assign(macros.begin(), macros.end());
    return result;
  }

  Tokens &tokens_;
  const syntax::File &file_;
  const Settings &settings_;
  Diagnostics &diagnostics_;
  const BlockItems blocks_;
  const std::vector<BlockItem> &items_;
  std::vector<Need> needs_;
  std::unordered_map<std::string_view, std::vector<std::size_t>> byName_;
  std::deque<std::size_t> unread_;
  std::unordered_set<std::size_t> refused_;
  /// What the header's text names, other than to point to it.
  std::unordered_set<std::string_view> named_;
  std::unordered_set<std::string_view> symbols_;
  /// The header has a type in lower case that it gets from nowhere in sight, as `string` is.
  bool namesUnknownType_ = false;
  bool movesDeclaration_ = false;
  std::optional<CppContext> firstBlock_;
  std::unordered_map<const BlockItem *, CppContext> headers_;
};

} // namespace

LiftedDeclarations liftDeclarations(Tokens &tokens, const syntax::File &file, const Settings &settings,
                                    Diagnostics &diagnostics) {
  return Lifter(tokens, file, settings, diagnostics).run();
}

} // namespace ecc::model
