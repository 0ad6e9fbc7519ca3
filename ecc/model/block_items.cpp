#include "model/block_items.h"

#include "lex/brackets.h"
#include "lex/scanner.h"
#include "model/cpp_names.h"
#include "syntax/cpp_declaration.h"
#include "syntax/declaration_bounds.h"

#include <optional>
#include <unordered_map>

namespace ecc::model {
namespace {

using Kind = BlockItem::Kind;

bool hasWord(const Tokens &code, TokenRange range, std::initializer_list<std::string_view> words) {
  for (TokenIndex at = range.begin; at < range.end; ++at)
    if (code.isAny(at, words)) return true;
  return false;
}

class ItemReader {
public:
  BlockItems run(const Tokens &tokens, const std::vector<TokenIndex> &blocks) {
    for (const TokenIndex block : blocks) {
      Tokens &code = result_.scans.emplace_back(
          scanCpp(tokens.file(), tokens[block].offset + 2, tokens[block].end() - 2));
      Diagnostics unheard;
      pairBrackets(code, unheard);
      BlockItem file;
      file.code = &code;
      file.range = {0, code.size()};
      read(file);
    }
    return std::move(result_);
  }

private:
  struct Packing {
    TokenIndex end;
    bool restores;
  };

  /// `_Pragma("pack(...)")`, `__pragma(pack(...))`, or a macro of the blocks that stands for one.
  std::optional<Packing> packingAt(const Tokens &code, TokenIndex at) const {
    if (const auto macro = packingMacros_.find(code.text(at)); macro != packingMacros_.end())
      return Packing{at + 1, macro->second};
    if (!code.isAny(at, {"_Pragma", "__pragma"}) || !code.is(at + 1, "(") ||
        !code.is(at + 3, code.is(at, "_Pragma") ? ")" : "("))
      return std::nullopt;
    const TokenIndex end =
        code.is(at, "_Pragma")
            ? at + 4
            : std::min(code.find({at + 4, code.size()}, TokenKind::RParen) + 2, code.size());
    const std::string text = code.spelling({at + 2, end});
    if (!text.starts_with("pack") && !text.starts_with("\"pack")) return std::nullopt;
    return Packing{end, text.find("pop") != std::string::npos || text.find("()") != std::string::npos};
  }

  /// The item then ends where the pragma does.
  void addPacking(BlockItem &item, Packing packing) {
    item.range.end = packing.end;
    BlockItem &added = result_.items.emplace_back(item);
    added.kind = Kind::Packing;
    added.condition = condition_;
    added.endsPacking = packing.restores;
  }

  void read(const BlockItem &scope) {
    const Tokens &code = *scope.code;
    BlockItem item = scope;
    for (TokenIndex at = scope.range.begin; at < scope.range.end; at = item.range.end) {
      item.range = {at, syntax::endOfDeclaration(code, {at, scope.range.end})};
      if (code.kind(at) == TokenKind::Directive)
        addDirective(code, at, BlockItem::kNone);
      else if (const std::optional<Packing> packing = packingAt(code, at))
        addPacking(item, *packing);
      else if (syntax::opensScope(code, at) && code.is(item.range.end - 1, "}"))
        readScope(item);
      else
        addDeclaration(item);
    }
  }

  void readScope(BlockItem scope) {
    const Tokens &code = *scope.code;
    const TokenIndex brace = code[scope.range.end - 1].partner;
    scope.opening += code.spelling({scope.range.begin, brace + 1}) + " ";
    scope.namespaces.push_back(code.text(brace - 1));
    scope.range = code.group(brace).inside();
    read(scope);
  }

  void addDirective(const Tokens &code, TokenIndex at, std::size_t owner) {
    std::vector<BlockItem> &items = result_.items;
    const Tokens &words = result_.scans.emplace_back(wordsOfDirective(code, at));
    BlockItem item;
    item.code = &code;
    item.range = {at, at + 1};
    item.words = &words;
    item.owner = owner;
    item.condition = condition_;
    if (const DirectiveKind kind = code.directiveKind(at); kind == DirectiveKind::If) {
      item.kind = Kind::Conditional;
      item.outerCondition = condition_;
      item.condition = condition_ = items.size();
    } else if (kind != DirectiveKind::Other && condition_ != BlockItem::kNone) {
      item.kind = Kind::Conditional;
      items[condition_].branches.push_back(items.size());
      if (kind == DirectiveKind::Endif) condition_ = items[condition_].outerCondition;
    } else if (words.isAny(0, {"define", "undef"})) {
      item.kind = Kind::Macro;
      item.names.push_back(words.text(1));
      if (const std::optional<Packing> packing = packingAt(words, 2); packing && packing->end == words.size())
        packingMacros_[words.text(1)] = packing->restores;
    } else if (words.is(0, "pragma") && words.isAny(1, {"push_macro", "pop_macro"}) &&
               words.kind(3) == TokenKind::String) {
      item.kind = Kind::Macro;
      item.names.push_back(words.text(3).substr(1, words.text(3).size() - 2));
    } else if (words.is(0, "include")) {
      item.kind = Kind::Include;
    } else if (words.is(0, "pragma") && words.is(1, "pack")) {
      item.kind = Kind::Packing;
      item.endsPacking = words.isAny(3, {"pop", ")"});
    }
    items.push_back(std::move(item));
  }

  void addDeclaration(BlockItem item) {
    const Tokens &code = *item.code;
    const TokenRange range = item.range;
    const std::size_t index = result_.items.size();
    item.condition = condition_;
    classify(item);
    result_.items.push_back(std::move(item));
    for (TokenIndex at = range.begin; at < range.end; ++at)
      if (code.kind(at) == TokenKind::Directive) addDirective(code, at, index);
    // It starts in one branch of an `#if` and ends in another, or outside.
    if (condition_ != result_.items[index].condition) result_.items[index].kind = Kind::Other;
  }

  static void classify(BlockItem &item) {
    const Tokens &code = *item.code;
    const TokenRange text{syntax::afterTemplateHeads(code, item.range), item.range.end};
    const TokenIndex parameters = syntax::findParameters(code, text);
    const bool isTemplate = text.begin != item.range.begin;
    if (code.is(text.begin, "using") && code.is(text.begin + 1, "namespace")) {
      item.kind = Kind::UsingNamespace;
    } else if (parameters != kNoToken && code.is(text.end - 1, "}")) {
      classifyFunction(item, {text.begin, code.find({parameters, text.end}, TokenKind::LBrace)}, parameters);
    } else if (isTemplate && classifySpecialisation(item, text)) {
      item.kind = Kind::Portable;
    } else if (code.isAny(text.begin, {"concept", "namespace"})) {
      item.kind = Kind::Portable;
      item.names.push_back(code.text(text.begin + 1));
    } else if (const auto declaration = syntax::parseDeclaration(code, text)) {
      classifyDeclaration(item, *declaration);
    }
  }

  /// Whether `text`, which follows a template head, gives arguments to the name that it declares.
  static bool classifySpecialisation(BlockItem &item, TokenRange text) {
    const Tokens &code = *item.code;
    if (code.is(text.begin, "using")) return false;
    for (TokenIndex at = text.begin; at < text.end && !code.isAny(at, {"=", "{", ":"}); at = code.skip(at)) {
      const TokenIndex end = code.is(at, "<") ? syntax::skipTemplateArguments(code, at) : kNoToken;
      if (end == kNoToken || !code.isAny(end, {"=", "{", ":", ";", "(", "final"})) continue;
      item.names.push_back(code.text(at - 1));
      item.subjects = {at, end};
      return true;
    }
    return false;
  }

  static void classifyFunction(BlockItem &item, TokenRange head, TokenIndex parameters) {
    const Tokens &code = *item.code;
    const TokenRange before{item.range.begin, parameters};
    const bool isOperator = hasWord(code, before, {"operator"});
    TokenIndex name = parameters - 1;
    while (isOperator && !code.is(name, "operator")) --name;
    if (isOperator && !code.is(name - 1, "::")) item.symbol = code.text(name + 1);
    if (isOperator)
      item.subjects = code.group(parameters);
    else if (code.is(name - 1, "::"))
      item.subjects = {head.begin, name};
    else if (!classifySpecialisation(item, {head.begin, parameters + 1}))
      item.names.push_back(code.text(name));

    // Each file would get its own copy of a static inside it.
    const bool isInternal =
        hasWord(code, before, {"static"}) || item.opening.find("namespace {") != std::string::npos;
    if (isInternal && hasWord(code, {head.end, item.range.end}, {"static", "thread_local"})) {
      item.kind = Kind::Private;
    } else if (hasWord(code, before, {"template", "inline", "constexpr", "consteval"})) {
      item.kind = Kind::Portable;
    } else if (isInternal) {
      item.kind = Kind::StaticFunction;
    } else if (!code.is(name - 1, "::") && name > head.begin) {
      item.kind = Kind::Function;
      item.declaration = code.spelling(head) + ";";
      for (TokenRange rest = code.group(parameters).inside(); !rest.empty();) {
        const TokenIndex end = syntax::findListComma(code, rest);
        while (rest.begin < end && !code.is(rest.begin, "=")) rest.begin = code.skip(rest.begin);
        if (rest.begin < end) item.defaults.push_back({rest.begin, end});
        rest.begin = end + 1;
      }
    }
  }

  static void classifyDeclaration(BlockItem &item, const syntax::Declaration &declaration) {
    const Tokens &code = *item.code;
    const TokenRange specifiers{item.range.begin, declaration.specifiers.end};
    for (const TokenIndex name : declaration.otherNames) item.names.push_back(code.text(name));
    if (code.isAny(item.range.begin, {"struct", "class", "union"}) && !item.names.empty())
      item.declaration = fmt::format("{} {};", code.text(item.range.begin), item.names.front());
    item.kind = Kind::Portable;
    for (const syntax::Declarator &declarator : declaration.declarators) {
      item.names.push_back(code.text(declarator.name));
      if (declaration.isConstexpr || declaration.isTypedef || declarator.isFunction ||
          hasWord(code, specifiers, {"template", "inline"}) ||
          (code.is(item.range.begin, "extern") && declarator.initializer.empty()))
        continue;
      const bool isConstant =
          declarator.isPointer ? code.is(declarator.name - 1, "const") : declaration.isConst;
      if (isConstant && !code.is(item.range.begin, "extern"))
        item.initializer = {declaration.declarators.front().initializer.begin, item.range.end};
      else if (item.kind == Kind::Portable)
        item.kind = isConstant || hasWord(code, specifiers, {"static"}) ? Kind::Private : Kind::Other;
    }
  }

  BlockItems result_;
  /// For each, whether it restores.
  std::unordered_map<std::string_view, bool> packingMacros_;
  std::size_t condition_ = BlockItem::kNone;
};

} // namespace

BlockItems readBlockItems(const Tokens &tokens, const std::vector<TokenIndex> &blocks) {
  return ItemReader().run(tokens, blocks);
}

} // namespace ecc::model
