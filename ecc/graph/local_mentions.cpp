#include "graph/local_mentions.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::graph {

LocalMentions::LocalMentions(const Procedure &procedure, const Tokens &tokens)
    : procedure_(procedure), tokens_(tokens), first_(procedure.declaration->syntax->name),
      named_(procedure.declaration->syntax->body.range.end - first_, kNone),
      mayChange_(procedure.locals.size()) {
  for (LocalId id = 0; id < procedure.locals.size(); ++id) byName_[procedure.locals[id].name].push_back(id);
  std::vector<TokenIndex> brackets{first_};
  for (TokenIndex token = first_; token - first_ < named_.size(); ++token) {
    while (brackets.size() > 1 && tokens[brackets.back()].partner <= token) brackets.pop_back();
    if (tokens.opensGroup(token)) brackets.push_back(token);
    if (!tokens.isIdentifier(token) || tokens.isAny(token - 1, {".", "->", "::"})) continue;
    const LocalId id = named_[token - first_] = find(tokens.text(token), token);
    if (id != kNone && token != procedure.locals[id].token && mayChangeAt(token, brackets.back()))
      mayChange_[id] = true;
  }
}

LocalId LocalMentions::find(std::string_view name, TokenIndex position) const {
  const auto found = byName_.find(name);
  if (found == byName_.end()) return kNone;
  const auto later = llvm::partition_point(
      found->second, [&](LocalId id) { return procedure_.locals[id].token <= position; });
  for (const LocalId id : llvm::reverse(llvm::make_range(found->second.begin(), later)))
    if (position < procedure_.locals[id].scopeEnd) return id;
  return kNone;
}

/// `bracket` is the innermost around the token. Any function may take an argument by reference.
bool LocalMentions::mayChangeAt(TokenIndex token, TokenIndex bracket) const {
  if (tokens_.isAny(token + 1, {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--",
                                ".", "[", "("}) ||
      tokens_.isAny(token - 1, {"++", "--", "&", ">>", ":", "?"}) ||
      (tokens_.is(token - 1, "=") && tokens_.is(token - 3, "&")))
    return true;
  const bool isWholeArgument = tokens_.isAny(token - 1, {"(", ","}) && tokens_.isAny(token + 1, {")", ","});
  return isWholeArgument && !tokens_.isAny(bracket - 1, {"CPrintF", "autowait", "wait", "waitevent",
                                                         "waituntil", "if", "while", "switch"});
}

} // namespace ecc::graph
