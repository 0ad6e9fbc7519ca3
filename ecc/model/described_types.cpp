#include "model/described_types.h"

#include "model/attributes.h"
#include "syntax/cpp_declaration.h"
#include "syntax/declaration_bounds.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::model {
namespace {

class TypeDescriber {
public:
  TypeDescriber(Tokens &tokens, const syntax::File &file) : tokens_(tokens), file_(file) {}

  std::vector<DescribedType> run() {
    for (const syntax::CppDeclaration &declaration : file_.cpp) {
      outermost_ = declaration.range.begin;
      describe(declaration.range, declaration.scope);
    }
    std::erase_if(types_, [&](const DescribedType &type) { return isDescribedByHand(type); });
    return std::move(types_);
  }

private:
  bool isDescribedByHand(const DescribedType &type) const {
    return llvm::any_of(file_.cpp, [&](const syntax::CppDeclaration &other) {
      const TokenRange text = other.range;
      if (!tokens_.isAny(text.begin, {"ES_FIELDS", "ES_NUMBERS", "ES_ENUM"})) return false;
      const TokenIndex comma = tokens_.find(tokens_.group(text.begin + 1).inside(), TokenKind::Comma);
      return syntax::isNamed(type.qualifiedName, tokens_.qualifiedName(comma - 1), other.scope);
    });
  }

  void describe(TokenRange text, const std::string &scope) {
    const TokenIndex brace = tokens_.find(text, TokenKind::LBrace);
    if (!tokens_.isAny(text.begin, {"struct", "enum"}) || brace == text.end) return;
    const TokenIndex colon = tokens_.find({text.begin, brace}, TokenKind::Colon);
    DescribedType type;
    type.isEnum = tokens_.is(text.begin, "enum");
    type.name = colon - (tokens_.is(colon - 1, "final") ? 2 : 1);
    if (!tokens_.isIdentifier(type.name) || syntax::isReservedWord(tokens_.text(type.name))) return;
    type.qualifiedName = syntax::qualified(scope, tokens_.qualifiedName(type.name));
    type.declaration = outermost_;
    const TokenRange body = tokens_.group(brace).inside();
    const bool hasAllBases = type.isEnum || addBases(type, {colon + 1, brace}, scope);
    if ((type.isEnum ? addEnumerators(type, body) : addMembers(type, body)) && hasAllBases)
      types_.push_back(std::move(type));
  }

  bool addEnumerators(DescribedType &type, TokenRange rest) const {
    while (!rest.empty()) {
      const TokenIndex end = syntax::findListComma(tokens_, rest);
      TokenIndex after = rest.begin + 1;
      while (tokens_.opensAttribute(after)) after = tokens_.skip(after);
      if (!tokens_.isIdentifier(rest.begin) || (after < end && !tokens_.is(after, "="))) return false;
      type.members.push_back({rest.begin, "", {}, {std::min(after + 1, end), end}, {rest.begin, end}});
      rest.begin = end + 1;
    }
    return true;
  }

  bool addBases(DescribedType &type, TokenRange rest, const std::string &scope) const {
    while (!rest.empty()) {
      const TokenIndex end = syntax::findListComma(tokens_, rest);
      if (tokens_.isAny(rest.begin, {"private", "protected", "virtual"}) ||
          tokens_.is(rest.begin + 1, "virtual"))
        return false;
      const std::string written =
          tokens_.spelling({rest.begin + (tokens_.is(rest.begin, "public") ? 1 : 0), end});
      const auto base = llvm::find_if(llvm::reverse(types_), [&](const DescribedType &other) {
        return syntax::isNamed(other.qualifiedName, written, scope);
      });
      if (base == types_.rend() || !base->foreignBases.empty())
        type.foreignBases.push_back(written);
      else
        llvm::append_range(type.members, base->members);
      rest.begin = end + 1;
    }
    return true;
  }

  bool addMembers(DescribedType &type, TokenRange rest) {
    bool isWhole = true;
    bool isPublic = true;
    while (!rest.empty()) {
      if (tokens_.isAny(rest.begin, {"public", "private", "protected"})) {
        isPublic = tokens_.is(rest.begin, "public");
        rest.begin += 2;
        continue;
      }
      const std::vector<TokenIndex> formerNames = takeFormerNames(rest);
      const TokenRange text{rest.begin, syntax::endOfDeclaration(tokens_, rest)};
      rest.begin = text.end;
      if (isPublic) describe(text, type.qualifiedName);
      const std::size_t before = type.members.size();
      isWhole = addMember(type, text, formerNames) && isWhole && (isPublic || type.members.size() == before);
    }
    return isWhole;
  }

  std::vector<TokenIndex> takeFormerNames(TokenRange &rest) {
    std::vector<TokenIndex> names;
    for (; tokens_.opensAttribute(rest.begin); rest.begin = tokens_.skip(rest.begin)) {
      const std::vector<TokenIndex> more = readAttributes(tokens_, {tokens_.group(rest.begin)}).formerNames;
      if (const Span span = tokens_.span(tokens_.group(rest.begin)); !more.empty())
        tokens_.repair(span.begin, span.end,
                       std::string(std::ranges::count(tokens_.text(tokens_.group(rest.begin)), '\n'), '\n'));
      llvm::append_range(names, more);
    }
    return names;
  }

  /// Returns false if the text may declare data that is not in the list.
  bool addMember(DescribedType &type, TokenRange text, const std::vector<TokenIndex> &formerNames) {
    if (tokens_.isAny(text.begin, {";", "static", "using", "typedef", "friend", "template", "static_assert"}))
      return true;
    // A macro with arguments has no result type in front, and nor has a constructor.
    if (const TokenIndex parameters = syntax::findParameters(tokens_, text); parameters != kNoToken)
      return !tokens_.isAny(parameters + 1, {"*", "&"}) &&
             (parameters > text.begin + 1 || tokens_.text(text.begin) == tokens_.text(type.name));
    const auto declaration = syntax::parseDeclaration(tokens_, text);
    if (!declaration || (declaration->definesType && declaration->otherNames.empty())) return false;
    if (declaration->kind != syntax::Declaration::Kind::Automatic) return true;
    for (const syntax::Declarator &declarator : declaration->declarators) {
      const bool isHidden = llvm::any_of(type.members, [&](const DescribedType::Member &other) {
        return tokens_.text(other.name) == tokens_.text(declarator.name);
      });
      if (declarator.isReference || declarator.isPart || isHidden || tokens_.is(declarator.name + 1, ":"))
        return false;
      TokenRange afterName{declarator.name + 1, declarator.range.end};
      std::vector<TokenIndex> ownNames = takeFormerNames(afterName);
      llvm::append_range(ownNames, formerNames);
      type.members.push_back(
          {declarator.name,
           declaration->type + (declarator.isPointer ? " *" : "") + tokens_.spelling(declarator.bounds),
           std::move(ownNames),
           {},
           {text.begin, declarator.range.end}});
    }
    return true;
  }

  Tokens &tokens_;
  const syntax::File &file_;
  TokenIndex outermost_ = kNoToken;
  std::vector<DescribedType> types_;
};

} // namespace

std::vector<DescribedType> describeTypes(Tokens &tokens, const syntax::File &file) {
  return TypeDescriber(tokens, file).run();
}

} // namespace ecc::model
