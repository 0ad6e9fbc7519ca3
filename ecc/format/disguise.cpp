#include "format/disguise.h"

#include "model/cpp_names.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Unicode.h>

#include <array>
#include <set>

namespace ecc::format {
namespace {

using syntax::Statement;
using syntax::StatementKind;

/// In lower case, since clang-format takes capitals for a macro.
std::string filler(std::size_t width) { return std::string(width, 'x'); }

std::string commentStandIn(std::string_view text) {
  if (text.starts_with("//")) return "// " + filler(std::max<std::size_t>(widthOf(text), 4) - 3);
  if (text.find('\n') != std::string_view::npos) return "/*x\n*/";
  // clang-format sets `/*name=*/` close to its argument.
  const std::string_view end = text.ends_with("=*/") ? "=*/" : "*/";
  return "/*" + filler(widthOf(text) - 2 - end.size()).append(end);
}

std::string directiveStandIn(const Piece &piece) {
  switch (piece.directive) {
  // What is under `#if 0` need not be C++, and clang-format leaves it alone.
  case DirectiveKind::If:
    return llvm::StringRef(piece.text).split("if").second.trim() == "0" ? "#if 0" : "#if x";
  case DirectiveKind::Else: return "#elif x";
  case DirectiveKind::Endif: return "#endif";
  default: return "#pragma x";
  }
}

/// The macros that may turn the spacing of their arguments into a string, directly or through another.
std::set<std::string_view> stringisingMacros(const Tokens &tokens, const Style &style) {
  std::multimap<std::string_view, std::string_view> users;
  for (const auto &[name, definitions] : CppNames(tokens).macros)
    for (const Macro &macro : definitions)
      for (const std::string_view word : macro.body) users.emplace(word, name);
  std::vector<std::string_view> pending{"#"};
  llvm::append_range(pending, style.whitespaceSensitiveMacros);
  std::set<std::string_view> found;
  while (!pending.empty()) {
    const std::string_view name = pending.back();
    pending.pop_back();
    if (!found.insert(name).second) continue;
    for (const auto &use : llvm::make_range(users.equal_range(name))) pending.push_back(use.second);
  }
  return found;
}

class Disguiser {
public:
  explicit Disguiser(const Script &script)
      : script_(script), tokens_(script.tokens()), pieces_(script.pieces()) {}

  Disguise run(const Style &style) {
    for (std::size_t index = 0; index < pieces_.size(); ++index) addStandIn(index);
    const syntax::File &tree = script_.tree();
    if (tree.id != kNoToken) addEnd(mask({tree.id, tree.id + 1}));
    for (std::size_t index = 0; index < script_.terminals().size(); ++index) terminal(index);
    for (const syntax::Enum &enumeration : tree.enums) labelledEnum(enumeration);
    for (const syntax::Event &written : tree.events) event(written);
    for (const syntax::Class &written : tree.classes) entityClass(written);
    joinSpacedOperators();
    keepArgumentsOf(stringisingMacros(tokens_, style));
    keepWhereTurnedOff();
    return std::move(result_);
  }

private:
  StandIn &of(TokenIndex token) { return result_.standIns[script_.pieceOf(token)]; }
  const Piece &piece(TokenIndex token) const { return pieces_[script_.pieceOf(token)]; }

  void addStandIn(std::size_t index) {
    const Piece &piece = pieces_[index];
    const auto ownsLine = [](const Piece &other) {
      return other.kind == Piece::Kind::Directive || other.kind == Piece::Kind::Fence;
    };
    const bool followsOwnLine = index > 0 && ownsLine(pieces_[index - 1]);
    StandIn &standIn = result_.standIns.emplace_back();
    standIn.gap = piece.gap;
    standIn.text = piece.text;
    if (!llvm::StringRef(piece.gap).trim().empty()) {
      standIn.fixedGap = piece.gap;
      standIn.gap = piece.startsLine() ? "\n" : " ";
    }
    if ((ownsLine(piece) || followsOwnLine) && !piece.startsLine()) standIn.gap = "\n";
    if (piece.kind == Piece::Kind::Comment) standIn.text = commentStandIn(piece.text);
    if (ownsLine(piece)) standIn.text = directiveStandIn(piece);
    // A block may end in a macro without a semicolon.
    if (piece.text == "%}" && isUnended_) standIn.text += "\n;";
    if (piece.kind == Piece::Kind::Token || piece.kind == Piece::Kind::Fence)
      isUnended_ = piece.kind == Piece::Kind::Token && piece.text != ";" && piece.text != "}";
    if (followsOwnLine && piece.isLineComment() && !piece.startsLine()) keepHidden(index);
  }

  void keepHidden(std::size_t index) {
    result_.standIns[index] = {.gap = {}, .text = {}, .fixedGap = std::string(pieces_[index].gap)};
  }

  /// Fails where a comment or a directive is in the way.
  bool fixGap(TokenIndex token, std::string gap) {
    if (of(token).fixedGap || pieces_[script_.pieceOf(token) - 1].kind != Piece::Kind::Token) return false;
    of(token).fixedGap = std::move(gap);
    return true;
  }

  void keepOnLine(TokenIndex token) {
    if (tokens_[token].startsLine) return;
    for (std::size_t index = script_.pieceOf(token - 1) + 1; index <= script_.pieceOf(token); ++index)
      result_.standIns[index].staysOnLine = true;
  }

  /// After a comment it needs a gap from clang-format, and is shown as another.
  void hide(TokenIndex token, std::string gap) {
    const bool isHidden = fixGap(token, std::move(gap));
    if (isHidden) of(token).gap.clear();
    of(token).text = isHidden ? "" : "/*x*/";
  }

  /// Makes one name of this token and the one before it.
  void glue(TokenIndex token, std::size_t spaces = 1) {
    if (!fixGap(token, std::string(spaces, ' '))) return;
    of(token).gap.clear();
    of(token).text.insert(0, filler(spaces));
  }

  /// Makes one name of the tokens, and returns the last.
  TokenIndex mask(TokenRange range) {
    for (TokenIndex at = range.begin; at < range.end; ++at) {
      of(at).text = filler(widthOf(tokens_.text(at)));
      const bool isClose = tokens_.isAny(at - 1, {"-", "[", "::"}) || tokens_.isAny(at, {"]", "::"});
      if (at > range.begin) glue(at, isClose && !tokens_.is(at - 1, ":") ? 0 : 1);
    }
    return range.end - 1;
  }

  /// For a word that goes before C++, which would make that look like a declaration.
  void maskPrefix(TokenIndex word) { glue(mask({word, word + 1}) + 1); }

  void addEnd(TokenIndex last) {
    if (tokens_.is(last + 1, ";")) return;
    of(last).text += ';';
    of(last).hasAddedEnd = true;
  }

  /// Ends an entry of a list as a C++ declaration.
  void endEntry(TokenIndex last) {
    if (!tokens_.isAny(last + 1, {",", ";"})) addEnd(last);
    for (; tokens_.isAny(last + 1, {",", ";"}); ++last) of(last + 1).text = ";";
    shortenCommentAfter(last);
  }

  /// clang-format would break the entry to make room for its comment.
  void shortenCommentAfter(TokenIndex token) {
    const std::size_t next = script_.pieceOf(token) + 1;
    if (pieces_[next].isLineComment() && !pieces_[next].startsLine()) result_.standIns[next].text = "// x";
  }

  void addForm(TokenRange range) {
    result_.forms.push_back({script_.pieceOf(range.begin), script_.pieceOf(range.end - 1)});
  }

  void terminal(std::size_t index) {
    const auto [kind, range] = script_.terminals()[index];
    const TokenIndex at = range.begin;
    if (isHeading(kind)) of(at).text = "public";
    switch (kind) {
    case Terminal::CLASS:
    case Terminal::TRAIT: classHead(index); [[fallthrough]];
    case Terminal::EVENT: of(at).text = "class"; [[fallthrough]];
    case Terminal::ENUM: endDefinition(index); break;
    case Terminal::USES:
    case Terminal::NAME:
    case Terminal::THUMBNAIL: mask({at, at + 2}); break;
    case Terminal::EXPORT:
    case Terminal::TRAITS:
    case Terminal::REQUIRES:
    case Terminal::PROCEDURE:
    case Terminal::JUMP:
    case Terminal::CALL:
    case Terminal::AUTOCALL:
      if (!tokens_.opensAttribute(at + 1)) maskPrefix(at);
      break;
    case Terminal::FEATURES:
      if (tokens_.kind(at + 1) == TokenKind::String) features(at);
      break;
    case Terminal::CPP_DECLARATION:
      if (tokens_.is(range.end - 1, ")")) addEnd(range.end - 1);
      break;
    default: break;
    }
  }

  /// As a declaration of several names, whose later lines go under the first.
  void features(TokenIndex keyword) {
    keepOnLine(keyword + 1);
    for (TokenIndex at = keyword; !tokens_.is(at, ";"); ++at)
      if (!tokens_.is(at, ",")) mask({at, at + 1});
  }

  void endDefinition(std::size_t keyword) {
    const std::vector<ShapedToken> &terminals = script_.terminals();
    const TokenIndex first = terminals[keyword].range.begin;
    // Before the type of a property, `enum` defines nothing.
    if (terminals[keyword].terminal == Terminal::ENUM && terminals[keyword + 2].terminal != Terminal::LBRACE)
      return;
    const TokenRange body = tokens_.group(tokens_.find({first, tokens_.size()}, TokenKind::LBrace));
    addEnd(body.end - 1);
    if (tokens_.isAny(first, {"enum", "event"})) addForm({first, body.end});
  }

  void classHead(std::size_t keyword) {
    const std::vector<ShapedToken> &terminals = script_.terminals();
    std::size_t open = keyword;
    while (terminals[open].terminal != Terminal::LBRACE) ++open;
    std::size_t end = open + 1;
    while (terminals[end].terminal != Terminal::RBRACE && !isHeading(terminals[end].terminal)) ++end;
    if (end == open + 1) return;
    const TokenIndex brace = terminals[open].range.begin;
    result_.settings.push_back(
        {script_.pieceOf(terminals[end].range.begin),
         script_.pieceOf(brace + 1),
         {script_.pieceOf(brace) + 1, script_.pieceOf(terminals[end].range.begin - 1)}});
  }

  void labelledEnum(const syntax::Enum &enumeration) {
    for (const syntax::Enumerator &entry : enumeration.enumerators) {
      const TokenIndex last = mask({entry.value.begin, entry.label + 1});
      shortenCommentAfter(tokens_.is(last + 1, ",") ? last + 1 : last);
    }
  }

  void event(const syntax::Event &written) {
    for (const TokenRange member : written.members) {
      const bool nextSharesType = tokens_.is(member.end, ",") && tokens_.isIdentifier(member.end + 1) &&
                                  tokens_.isAny(member.end + 2, {",", ";", "}", "=", "[", "{"});
      if (!nextSharesType) endEntry(member.end - 1);
    }
  }

  void entityClass(const syntax::Class &written) {
    for (std::size_t index = 0; index < written.properties.size(); ++index) {
      const TokenIndex last = property(written.properties[index]);
      const bool nextSharesType = tokens_.is(last + 1, ",") && index + 1 < written.properties.size() &&
                                  written.properties[index + 1].name == last + 2;
      if (!nextSharesType) endEntry(last);
    }
    if (written.plainMembers.begin > 0) addForm(tokens_.group(written.plainMembers.begin - 1));
    components(written.components);
    for (const auto &member : written.functions)
      if (const auto *function = std::get_if<syntax::Function>(&member)) endBody(function->body);
    for (const syntax::Input &input : written.inputs) endBody(input.body);
    if (!written.outputs.empty()) endEntry(written.outputs.back());
    for (const auto &member : written.procedures)
      if (const auto *procedure = std::get_if<syntax::Procedure>(&member)) procedureHead(*procedure);
    if (written.handlers)
      for (const Statement &handler : written.handlers->body.children) statements(handler);
  }

  /// Returns its last token.
  TokenIndex property(const syntax::Property &written) {
    const bool sharesType = written.type.end != written.name;
    const TokenIndex type = sharesType ? written.name : written.type.begin;
    TokenIndex first = sharesType ? type : written.begin();
    if (written.condition != kNoToken && written.condition + 2 == first) first = written.condition - 1;
    if (first < type) glue(mask({first, type}) + 1);
    for (TokenIndex at = type + 1; at <= written.name; ++at)
      if (tokens_.isIdentifier(at)) keepOnLine(at);
    TokenIndex end = std::max(written.name + 1, written.bounds.end);
    if (written.label != kNoToken) {
      end = (written.shortcut == kNoToken ? written.label : written.shortcut) + 1;
      const bool hasColour = tokens_.is(end, "COLOR");
      mask({written.label, hasColour ? end + 1 : end});
      if (written.bounds.empty()) glue(written.label);
      if (hasColour) end = tokens_.skip(end + 1);
    }
    end = std::max(end, written.defaultValue.end);
    if (!tokens_.is(end, "features")) return end - 1;
    if (tokens_.kind(end - 1) == TokenKind::Number) keepOnLine(end - 1);
    return tokens_.skip(end + 1) - 1;
  }

  /// The id, the kind with any `editor`, the name and the path are columns, as far as the next empty line.
  void components(const std::vector<syntax::Component> &list) {
    const auto cellsOf = [](const syntax::Component &entry) {
      const TokenIndex kind = entry.kind - (entry.editorOnly ? 1 : 0);
      return std::array<TokenIndex, 4>{std::min(entry.id, kind), kind, entry.name, entry.path};
    };
    const auto widthOfCell = [&](TokenIndex begin, TokenIndex end) {
      std::size_t width = 0;
      for (TokenIndex at = begin; at < end; ++at) width += widthOf(tokens_.text(at)) + 1;
      return width;
    };
    for (auto first = list.begin(); first != list.end();) {
      auto end = std::next(first);
      while (end != list.end() && !hasEmptyLine(std::prev(end)->path, end->begin())) ++end;
      std::array<std::size_t, 3> widths{};
      for (const syntax::Component &entry : llvm::make_range(first, end))
        for (std::size_t column = 0; column < widths.size(); ++column)
          widths[column] =
              std::max(widths[column], widthOfCell(cellsOf(entry)[column], cellsOf(entry)[column + 1]));
      for (; first != end; ++first) {
        const auto cells = cellsOf(*first);
        mask({first->path, first->path + 1});
        for (std::size_t column = widths.size(); column-- > 0;) {
          const std::size_t width = widthOfCell(cells[column], cells[column + 1]);
          if (width > 0) glue(mask({cells[column], cells[column + 1]}) + 1, widths[column] - width + 1);
        }
        endEntry(first->path);
      }
    }
  }

  bool hasEmptyLine(TokenIndex from, TokenIndex to) const {
    for (std::size_t index = script_.pieceOf(from) + 1; index <= script_.pieceOf(to); ++index)
      if (llvm::count(pieces_[index].gap, '\n') > 1) return true;
    return false;
  }

  /// clang-format takes braces without a statement for an initialiser if a `;` follows, and any before a `,`.
  void endBody(TokenRange body) {
    if (body.empty()) return;
    if (tokens_.is(body.end, ",") || (tokens_.is(body.end, ";") && body.size() == 2)) hide(body.end, "");
  }

  void procedureHead(const syntax::Procedure &written) {
    if (written.isTyped()) {
      for (TokenIndex at = written.result.begin + 1; at <= written.name; ++at)
        if (tokens_.isIdentifier(at)) keepOnLine(at);
      if (tokens_.isIdentifier(written.name - 1)) glue(written.name);
    }
    const TokenIndex afterParameters = tokens_.skip(written.name + 1);
    if (tokens_.is(afterParameters, ":")) mask({afterParameters, written.body.range.begin});
    endBody(written.body.range);
    statements(written.body);
  }

  void statements(const Statement &outermost) {
    syntax::forEachStatement(outermost, [&](const Statement &inner) { statement(inner); });
  }

  /// Each form with a block is a loop, since an `if` would take an `else` that follows.
  void statement(const Statement &written) {
    const TokenIndex word = written.range.begin;
    switch (written.kind) {
    case StatementKind::Await: maskPrefix(word); return;
    case StatementKind::AutoCall:
    case StatementKind::WaitEvent:
      if (written.event.variable == written.event.type + 1) glue(written.event.variable);
      return;
    case StatementKind::Wait:
      of(word).text = "while";
      fixGap(word + 1, "");
      break;
    case StatementKind::On:
    case StatementKind::Otherwise:
      of(word).text = "for";
      fixGap(word + 1, " ");
      hide(tokens_.skip(word + 1), " ");
      break;
    case StatementKind::Race:
    case StatementKind::Sync:
      for (const Statement &arm : written.children)
        if (arm.kind == StatementKind::Block && !tokens_.is(word + 1, "for")) addForm(arm.range);
      [[fallthrough]];
    case StatementKind::Fork:
    case StatementKind::Defer:
      of(word).text = "while (x)";
      if (pieces_[script_.pieceOf(word) + 1].text == "for") armForEach(word);
      break;
    default: return;
    }
    addForm(written.range);
  }

  /// The width of `race` or `sync` moves into the parentheses.
  void armForEach(TokenIndex word) {
    of(word).text = "for";
    hide(word + 1, " ");
    if (fixGap(word + 3, "")) of(word + 3).text.insert(0, "xxxx ");
  }

  /// `n * = 4` is laid out as `n *= 4`. The space stays, since saves know the statement by its tokens.
  void joinSpacedOperators() {
    for (TokenIndex at = 1; at < tokens_.size(); ++at) {
      if (tokens_.kind(at - 1) != TokenKind::Operator || tokens_.kind(at) != TokenKind::Operator) continue;
      const std::string joined = std::string(tokens_.text(at - 1)).append(tokens_.text(at));
      if (piece(at).gap.empty() || !tokens_.text(TokenRange{at - 1, at + 1}).starts_with(joined)) continue;
      if (fixGap(at, " ")) of(at).gap.clear();
    }
  }

  void keepArgumentsOf(const std::set<std::string_view> &macros) {
    for (std::size_t index = 1; index < pieces_.size(); ++index) {
      if (pieces_[index].text != "(" || !macros.contains(pieces_[index - 1].text)) continue;
      std::size_t close = index;
      for (int depth = 1; depth > 0 && ++close < pieces_.size();)
        depth += static_cast<int>(pieces_[close].text == "(") - static_cast<int>(pieces_[close].text == ")");
      if (close == pieces_.size()) return;
      std::string arguments;
      for (std::size_t inner = index + 1; inner < close; ++inner)
        arguments.append(pieces_[inner].gap).append(pieces_[inner].text);
      result_.standIns[index].text += filler(widthOf(arguments.substr(0, arguments.find('\n'))));
      while (++index < close) keepHidden(index);
      result_.standIns[close].fixedGap = pieces_[close].gap;
    }
  }

  void keepWhereTurnedOff() {
    bool isOff = false;
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      const Piece &piece = pieces_[index];
      if (isOff) result_.standIns[index].fixedGap = piece.gap;
      if (piece.kind != Piece::Kind::Comment) continue;
      const llvm::StringRef words = llvm::StringRef(piece.text).split(':').first.trim("/* ");
      isOff = words == "clang-format off" || (isOff && words != "clang-format on");
    }
  }

  const Script &script_;
  const Tokens &tokens_;
  const std::vector<Piece> &pieces_;
  Disguise result_;
  /// Whether the latest token leaves a declaration open.
  bool isUnended_ = false;
};

} // namespace

std::string Disguise::text() const {
  std::string result;
  for (const StandIn &standIn : standIns) result.append(standIn.gap).append(standIn.text);
  return result;
}

Disguise disguise(const Script &script, const Style &style) { return Disguiser(script).run(style); }

std::size_t widthOf(std::string_view text) {
  const int width = llvm::sys::unicode::columnWidthUTF8(text);
  return width < 0 ? text.size() : static_cast<std::size_t>(width);
}

} // namespace ecc::format
