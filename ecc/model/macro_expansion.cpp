#include "model/macro_expansion.h"

#include "lex/brackets.h"
#include "lex/scanner.h"

#include <llvm/ADT/StringExtras.h>

#include <deque>
#include <optional>

namespace ecc::model {
namespace {

constexpr std::size_t kMostVariants = 8;

struct Piece {
  std::string_view text;
  TokenIndex origin = kNoToken;
  /// No token: the replacement of the macro `text` ends here.
  bool endsMacro = false;
};

using Pieces = std::vector<Piece>;

bool isName(std::string_view word) {
  return !word.empty() && !llvm::isDigit(word.front()) && !word.ends_with('"') && !word.ends_with('\'') &&
         (llvm::isAlpha(word.front()) || word.front() == '_' || !llvm::isASCII(word.front()));
}

} // namespace

/// Works out one variant: it takes the branch, and the definition, with that number wherever there is a
/// choice.
class MacroExpander::Run {
public:
  Run(MacroExpander &expander, std::size_t variant) : expander_(expander), variant_(variant) {}

  std::optional<Expansion> expand(TokenRange code) {
    const Pieces pieces = replaceMacros(withoutDirectives(code), 0);
    if (expander_.budget_ < 0) return std::nullopt;
    std::string text;
    std::vector<std::uint32_t> ends;
    for (const Piece &piece : pieces) {
      text.append(" ").append(piece.text);
      ends.push_back(static_cast<std::uint32_t>(text.size()));
    }
    auto file = std::make_unique<SourceFile>("", text);
    Tokens tokens = scanCpp(*file, 0, static_cast<std::uint32_t>(file->text().size()));
    Diagnostics unheard;
    pairBrackets(tokens, unheard);
    std::vector<TokenIndex> origins;
    for (TokenIndex at = 0, piece = 0; at < tokens.size(); ++at) {
      while (piece + 1 < ends.size() && ends[piece] <= tokens[at].offset) ++piece;
      origins.push_back(pieces[piece].origin);
    }
    return Expansion{std::move(file), std::move(tokens), std::move(origins)};
  }

  /// The most alternatives that a choice had.
  std::size_t variantCount() const { return std::min(variantCount_, kMostVariants); }

private:
  std::size_t choose(std::size_t alternatives) {
    variantCount_ = std::max(variantCount_, alternatives);
    return std::min(variant_, alternatives - 1);
  }

  Pieces withoutDirectives(TokenRange code) {
    const Tokens &tokens = expander_.tokens_;
    Pieces result;
    // From the line that ends a chosen branch to its `#endif`.
    std::unordered_map<TokenIndex, TokenIndex> skips;
    for (TokenIndex at = code.begin; at < code.end; ++at) {
      if (tokens.kind(at) != TokenKind::Directive) {
        result.push_back({tokens.text(at), at});
      } else if (const auto skip = skips.find(at); skip != skips.end()) {
        at = skip->second;
      } else if (tokens.directiveKind(at) == DirectiveKind::If) {
        std::vector<TokenIndex> lines{at};
        while (lines.back() < code.end && tokens.directiveKind(lines.back()) != DirectiveKind::Endif)
          lines.push_back(tokens[lines.back()].partner);
        if (lines.back() >= code.end) continue;
        const bool hasElse = wordsOfDirective(tokens, lines.end()[-2]).is(0, "else");
        const std::size_t branch = choose(lines.size() - (hasElse ? 1 : 0));
        at = lines[branch];
        if (branch + 1 < lines.size()) skips[lines[branch + 1]] = lines.back();
      }
    }
    return result;
  }

  /// `depth` counts the macros whose arguments these are.
  Pieces replaceMacros(const Pieces &pieces, std::size_t depth) {
    Pieces result;
    // Reversed, so that a replacement can be put in front and be read again.
    Pieces input(pieces.rbegin(), pieces.rend());
    while (!input.empty() && --expander_.budget_ >= 0) {
      const Piece piece = input.back();
      input.pop_back();
      if (piece.endsMacro)
        active_.erase(piece.text);
      else if (depth > kMaxNesting || active_.contains(piece.text) || !expander_.matters(piece.text) ||
               !replace(piece, input, depth))
        result.push_back(piece);
    }
    return result;
  }

  /// Returns false if the macro needs arguments and has none.
  bool replace(const Piece &name, Pieces &input, std::size_t depth) {
    const std::vector<Macro> &definitions = expander_.names_.macros.at(name.text);
    const Macro &macro = definitions[choose(definitions.size())];
    std::vector<Pieces> arguments;
    if (macro.takesArguments && !takeArguments(macro, input, arguments)) return false;
    const Pieces replacement = substitute(macro, arguments, name.origin, depth);
    active_.insert(name.text);
    input.push_back({name.text, kNoToken, /*endsMacro=*/true});
    input.insert(input.end(), replacement.rbegin(), replacement.rend());
    return true;
  }

  bool takeArguments(const Macro &macro, Pieces &input, std::vector<Pieces> &arguments) {
    std::vector<std::string_view> ended;
    int nesting = 0;
    for (std::size_t at = input.size(); at-- > 0 && --expander_.budget_ >= 0;) {
      const Piece &piece = input[at];
      if (piece.endsMacro) {
        ended.push_back(piece.text);
        continue;
      }
      if (nesting == 0 && piece.text != "(") return false;
      if (piece.text == ")" && --nesting == 0) {
        for (const std::string_view name : ended) active_.erase(name);
        input.resize(at);
        arguments.resize(macro.parameters.size());
        return true;
      }
      const bool takesRest = macro.isVariadic && arguments.size() == macro.parameters.size();
      if (nesting == 0 || (nesting == 1 && piece.text == "," && !takesRest))
        arguments.emplace_back();
      else
        arguments.back().push_back(piece);
      if (piece.text == "(") ++nesting;
    }
    return false;
  }

  Pieces substitute(const Macro &macro, const std::vector<Pieces> &arguments, TokenIndex origin,
                    std::size_t depth) {
    Pieces result;
    // An empty argument leaves nothing to paste to.
    bool leftIsEmpty = true;
    for (std::size_t at = 0; at < macro.body.size() && expander_.budget_ >= 0; ++at) {
      if (macro.body[at] == "##") continue;
      if (macro.body[at] == "#" && macro.takesArguments) {
        result.push_back({"\"\"", origin});
        ++at;
        continue;
      }
      const bool joinsLeft = at > 0 && macro.body[at - 1] == "##";
      const bool joinsRight = at + 1 < macro.body.size() && macro.body[at + 1] == "##";
      Pieces next{{macro.body[at], origin}};
      if (const auto parameter = std::ranges::find(macro.parameters, macro.body[at]);
          parameter != macro.parameters.end()) {
        const Pieces &argument = arguments[parameter - macro.parameters.begin()];
        next = joinsLeft || joinsRight ? argument : replaceMacros(argument, depth + 1);
      }
      expander_.budget_ -= static_cast<std::int64_t>(next.size());
      const bool pastes = joinsLeft && !leftIsEmpty && !next.empty() && result.back().text != ",";
      if (pastes)
        result.back() = {pasted_.emplace_back(std::string(result.back().text).append(next.front().text)),
                         origin};
      result.insert(result.end(), next.begin() + (pastes ? 1 : 0), next.end());
      leftIsEmpty = next.empty() && (!joinsLeft || leftIsEmpty);
    }
    return result;
  }

  MacroExpander &expander_;
  std::size_t variant_;
  std::size_t variantCount_ = 1;
  /// A macro is not replaced inside its own replacement.
  std::unordered_set<std::string_view> active_;
  std::deque<std::string> pasted_;
};

bool MacroExpander::matters(std::string_view name) {
  const auto first = names_.macros.find(name);
  if (first == names_.macros.end()) return false;
  // A chain of macros can be of any length, so the walk keeps its own stack. Within a circle, all matter.
  std::vector<std::pair<std::string_view, bool>> open{{first->first, false}};
  while (!open.empty()) {
    const auto [macro, isReady] = open.back();
    open.pop_back();
    if (!isReady && !matters_.emplace(macro, true).second) continue;
    if (!isReady) open.emplace_back(macro, true);
    bool found = false;
    for (const Macro &definition : names_.macros.at(macro)) {
      found = found || definition.takesArguments || definition.body.empty();
      for (const std::string_view word : definition.body) {
        if (!names_.macros.contains(word))
          found = found || isName(word) || word == ";" || word == "##" || definition.body.back() == "*";
        else if (isReady)
          found = found || matters_.at(word);
        else
          open.emplace_back(word, false);
      }
    }
    if (isReady) matters_[macro] = found;
  }
  return matters_.at(name);
}

std::vector<Expansion> MacroExpander::expand(TokenRange code) {
  std::vector<Expansion> result;
  bool isPlain = true;
  for (TokenIndex at = code.begin; at < code.end && isPlain; ++at)
    isPlain = tokens_.kind(at) != TokenKind::Directive &&
              (names_.macros.empty() || !tokens_.isIdentifier(at) || !matters(tokens_.text(at)));
  if (isPlain) return result;
  constexpr std::int64_t kBudgetForEachToken = 200;
  budget_ = std::max<std::int64_t>(budget_, 0) + kBudgetForEachToken * code.size();
  for (std::size_t variant = 0, count = 1; variant < count; ++variant) {
    Run run(*this, variant);
    std::optional<Expansion> expansion = run.expand(code);
    if (!expansion) return {};
    result.push_back(std::move(*expansion));
    count = std::max(count, run.variantCount());
  }
  return result;
}

} // namespace ecc::model
