#include "model/lifted_declarations.h"

#include "lex/brackets.h"
#include "lex/scanner.h"
#include "model/type_table.h"
#include "syntax/cpp_declaration.h"

#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace ecc::model {
namespace {

/// A declaration of a block that means the same in a header.
struct Candidate {
  const Tokens *code;
  TokenRange range;
  /// `namespace a { namespace b { `, and how many that opens.
  std::string opening;
  std::size_t depth;
  /// `struct Name;`, if saying that is possible.
  std::string forward;
  bool lifted = false;
  bool forwarded = false;
};

class Lifter {
public:
  Lifter(Tokens &tokens, const syntax::File &file) : tokens_(tokens), file_(file) {}

  std::vector<LiftedDeclaration> run() {
    for (const TokenIndex block : file_.blocks) {
      const Tokens &code = scanned(tokens_[block].offset + 2, tokens_[block].end() - 2);
      collect(code, {0, code.size()}, "", 0);
    }
    if (candidates_.empty()) return {};
    for (const syntax::Event &event : file_.events)
      for (const TokenRange member : event.members) require(tokens_, member);
    if (file_.entityClass) {
      require(tokens_, file_.entityClass->plainMembers);
      for (const auto &entry : file_.entityClass->functions)
        if (const auto *function = std::get_if<syntax::Function>(&entry)) require(tokens_, function->head);
    }
    for (; !unread_.empty(); unread_.pop_front()) readDependencies(candidates_[unread_.front()]);
    return results();
  }

private:
  const Tokens &scanned(std::uint32_t begin, std::uint32_t end) {
    Tokens &code = scans_.emplace_back(scanCpp(tokens_.file(), begin, end));
    Diagnostics unheard;
    pairBrackets(code, unheard);
    return code;
  }

  /// The end of the declaration that starts at `range.begin`. A function's ends with its body.
  static TokenIndex endOfDeclaration(const Tokens &code, TokenRange range) {
    if (code.kind(range.begin) == TokenKind::Directive) return range.begin + 1;
    bool hasParameters = false;
    for (TokenIndex at = range.begin; at < range.end; at = code.skip(at)) {
      const bool isBody = code.kind(at) == TokenKind::LBrace &&
                          (hasParameters || code.isAny(range.begin, {"namespace", "extern"}));
      if (isBody || code.kind(at) == TokenKind::Semicolon) return code.skip(at);
      hasParameters = hasParameters || code.kind(at) == TokenKind::LParen;
    }
    return range.end;
  }

  void collect(const Tokens &code, TokenRange range, const std::string &opening, std::size_t depth) {
    while (!range.empty()) {
      const TokenRange item{range.begin, endOfDeclaration(code, range)};
      range.begin = item.end;
      if (code[item.begin].conditionalDepth > 0) continue;
      if (code.is(item.begin, "namespace") && code.kind(item.end - 1) == TokenKind::RBrace) {
        const TokenIndex brace = code[item.end - 1].partner;
        collect(code, code.group(brace).inside(), opening + code.spelling({item.begin, brace + 1}) + " ",
                depth + 1);
      } else {
        consider({&code, item, opening, depth, {}});
      }
    }
  }

  void consider(Candidate candidate) {
    const Tokens &code = *candidate.code;
    TokenRange item = candidate.range;
    std::vector<std::string_view> names;
    if (code.kind(item.begin) == TokenKind::Directive) {
      const Tokens words = scanCpp(code.file(), code[item.begin].offset + 1, code[item.begin].end());
      if (words.is(0, "define")) names.push_back(words.text(1));
      candidate.opening.clear();
      candidate.depth = 0;
    }
    if (code.is(item.begin, "template"))
      item.begin = syntax::skipTemplateParameters(code, {item.begin + 1, item.end});
    if (const auto declaration = syntax::parseDeclaration(code, item);
        declaration && meansTheSameEverywhere(code, *declaration)) {
      for (const TokenIndex name : declaration->otherNames) names.push_back(code.text(name));
      for (const syntax::Declarator &declarator : declaration->declarators)
        names.push_back(code.text(declarator.name));
      if (code.isAny(candidate.range.begin, {"struct", "class", "union"}) && !names.empty())
        candidate.forward = fmt::format("{} {};", code.text(item.begin), names.front());
    }
    for (const std::string_view name : names) byName_.emplace(name, candidates_.size());
    if (!names.empty()) candidates_.push_back(std::move(candidate));
  }

  static bool meansTheSameEverywhere(const Tokens &code, const syntax::Declaration &declaration) {
    if (declaration.declarators.empty() || declaration.isConstexpr ||
        code.is(declaration.range.begin, "typedef"))
      return true;
    const syntax::Declarator &first = declaration.declarators.front();
    return declaration.isConst && isArithmeticType(declaration.type) && !first.isPointer &&
           code.is(first.initializer.begin, "=");
  }

  void require(const Tokens &code, TokenRange range) {
    for (TokenIndex at = range.begin; at < range.end; ++at) {
      const auto found = code.isIdentifier(at) ? byName_.find(code.text(at)) : byName_.end();
      if (found == byName_.end() || code.isAny(at - 1, {".", "->"})) continue;
      // A parameter or a member may be named like something in a block.
      const bool afterType =
          code.isAny(at - 1, {"*", "&", ">"}) ||
          (code.isIdentifier(at - 1) && !code.isAny(at - 1, {"const", "enum", "typename"}));
      if (at > range.begin && afterType && !code.isCapitals(at) &&
          code.isAny(at + 1, {",", ")", "=", ";", "[", "(", "}"}))
        continue;
      Candidate &candidate = candidates_[found->second];
      if (!candidate.forward.empty() && code.isAny(at + 1, {"*", "&"}))
        candidate.forwarded = true;
      else if (!std::exchange(candidate.lifted, true))
        unread_.push_back(found->second);
    }
  }

  void readDependencies(const Candidate &candidate) {
    const Token &first = (*candidate.code)[candidate.range.begin];
    if (first.kind != TokenKind::Directive) {
      require(*candidate.code, candidate.range);
      return;
    }
    const Tokens words = scanCpp(tokens_.file(), first.offset + 1, first.end());
    require(words, {2, words.size()});
  }

  std::vector<LiftedDeclaration> results() {
    std::unordered_set<std::string_view> events;
    for (const syntax::Event &event : file_.events) events.insert(tokens_.text(event.name));
    std::vector<LiftedDeclaration> result;
    bool followsEvents = false;
    for (const Candidate &candidate : candidates_) {
      if (!candidate.lifted && !candidate.forwarded) continue;
      const Span span = candidate.code->span(candidate.range);
      const std::string text = candidate.lifted ? candidate.code->text(candidate.range) : candidate.forward;
      for (TokenIndex at = candidate.range.begin; candidate.lifted && at < candidate.range.end; ++at)
        followsEvents = followsEvents || events.contains(candidate.code->text(at));
      if (candidate.lifted)
        tokens_.repair(span.begin, span.end, std::string(std::count(text.begin(), text.end(), '\n'), '\n'));
      result.push_back(
          {candidate.opening + text + std::string(candidate.depth, '}'), span.begin, followsEvents});
    }
    return result;
  }

  Tokens &tokens_;
  const syntax::File &file_;
  std::deque<Tokens> scans_;
  std::vector<Candidate> candidates_;
  std::unordered_map<std::string_view, std::size_t> byName_;
  std::deque<std::size_t> unread_;
};

} // namespace

std::vector<LiftedDeclaration> liftDeclarations(Tokens &tokens, const syntax::File &file) {
  return Lifter(tokens, file).run();
}

} // namespace ecc::model
