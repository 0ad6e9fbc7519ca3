#include "format/layout.h"

#include "format/disguise.h"
#include "format/format.h"
#include "lex/scanner.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

namespace ecc::format {
namespace {

bool hasLineEnd(std::string_view text) { return text.find('\n') != std::string_view::npos; }

std::string_view lastLineOf(std::string_view text) { return text.substr(text.rfind('\n') + 1); }

/// Whether two pieces would be read as others with nothing between them, as `>` and `>` are.
bool wouldMerge(const Piece &left, const Piece &right) {
  if (left.kind != Piece::Kind::Token) return false;
  const SourceFile both("", std::string(left.text).append(right.text));
  return scanCpp(both, 0, static_cast<std::uint32_t>(both.text().size())).text(0) != left.text;
}

/// Moves the later lines of a comment along with its first.
std::string reindented(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (const std::string_view line : llvm::split(text, '\n')) {
    const bool isFirst = line.data() == text.data();
    if (!isFirst) result += '\n';
    if (!isFirst && line.starts_with(from) && !llvm::StringRef(line).trim().empty())
      result.append(to).append(line.substr(from.size()));
    else
      result.append(line);
  }
  return result;
}

class Layout {
public:
  Layout(const Script &script, const ClangFormat &clangFormat)
      : script_(script), pieces_(script.pieces()), style_(clangFormat.style()),
        disguise_(disguise(script, style_)) {
    takeGaps(clangFormat.layOut(disguise_.text()));
    for (const ClassSettings &settings : disguise_.settings) outdent(settings);
  }

  std::string text() {
    std::map<std::size_t, std::size_t> forms;
    for (const PieceRange form : disguise_.forms) forms.emplace(form.first, form.last);
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      const Piece &piece = pieces_[index];
      if (piece.kind == Piece::Kind::Comment)
        detachIfNoContinuation(index);
      else if (index == 0 || hasLineEnd(gaps_[index]))
        lineStart_ = index;
      append(gaps_[index]);
      if (const auto form = forms.find(index); form != forms.end()) joinIfOnOneLine({index, form->second});
      if (piece.kind == Piece::Kind::Comment)
        appendComment(index);
      else
        append(piece.text);
    }
    return std::move(text_);
  }

private:
  /// Follows the stand-ins through what clang-format has made of them.
  void takeGaps(llvm::StringRef cpp) {
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      const StandIn &standIn = disguise_.standIns[index];
      gaps_.push_back(standIn.fixedGap ? *standIn.fixedGap : gapFrom(cpp.take_while(llvm::isSpace), index));
      for (const char c : standIn.text) {
        if (llvm::isSpace(c)) continue;
        cpp = cpp.ltrim();
        if (cpp.empty() || cpp.front() != c) refuse(index);
        cpp = cpp.drop_front();
      }
    }
    if (!cpp.trim().empty()) refuse(pieces_.size() - 1);
  }

  [[noreturn]] void refuse(std::size_t index) const {
    throw FormatError(placeOf(script_, pieces_[index]) + ": clang-format changed more than white space here");
  }

  std::string gapFrom(std::string_view chosen, std::size_t index) const {
    const Piece &piece = pieces_[index];
    if (index == 0) return "";
    if (piece.kind == Piece::Kind::End) return "\n";
    if (hasLineEnd(chosen)) {
      if (disguise_.standIns[index].staysOnLine) return " ";
      return std::string(llvm::count(chosen, '\n'), '\n').append(lastLineOf(chosen));
    }
    return chosen.empty() && !piece.gap.empty() && wouldMerge(pieces_[index - 1], piece)
               ? " "
               : std::string(chosen);
  }

  bool isFree(std::size_t index) const { return !disguise_.standIns[index].fixedGap; }

  void outdent(const ClassSettings &settings) {
    if (!hasLineEnd(gaps_[settings.firstKeyword])) return;
    const std::string from(lastLineOf(gaps_[settings.firstKeyword]));
    const std::string_view to = lastLineOf(gaps_[settings.heading]);
    for (std::size_t index = settings.pieces.first; index <= settings.pieces.last; ++index) {
      std::string &gap = gaps_[index];
      if (isFree(index) && hasLineEnd(gap) && lastLineOf(gap).starts_with(from))
        gap.replace(gap.rfind('\n') + 1, from.size(), to);
    }
  }

  std::string_view joinedGap(std::size_t index) const {
    if (!hasLineEnd(gaps_[index])) return gaps_[index];
    const std::string_view before = pieces_[index - 1].text;
    return before == "(" || (before == "{" && pieces_[index].text == "}") ? "" : " ";
  }

  void joinIfOnOneLine(PieceRange form) {
    if (pieces_[form.last + 1].text == ";" && gaps_[form.last + 1].empty()) ++form.last;
    std::size_t end = column_ + widthOf(pieces_[form.first].text);
    for (std::size_t index = form.first + 1; index <= form.last; ++index) {
      if (pieces_[index].startsLine() || hasLineEnd(pieces_[index].text)) return;
      end += joinedGap(index).size() + widthOf(pieces_[index].text);
    }
    if (style_.columnLimit > 0 && end > style_.columnLimit) return;
    for (std::size_t index = form.first + 1; index <= form.last; ++index)
      gaps_[index] = std::string(joinedGap(index));
    const std::size_t next = form.last + 1;
    if (pieces_[next].isLineComment() && isFree(next) && !hasLineEnd(gaps_[next]))
      gaps_[next].assign(style_.spacesBeforeTrailingComments, ' ');
  }

  /// clang-format takes any comment below one that ends a line for its continuation, even code that is
  /// commented out at the margin. One that is indented no more than that line goes with the code instead.
  void detachIfNoContinuation(std::size_t index) {
    std::string &gap = gaps_[index];
    if (!hasLineEnd(gap) || !isFree(index) || pieces_[index - 1].kind != Piece::Kind::Comment ||
        columnAfter(gap, 0) != commentColumn_ ||
        columnAfter(pieces_[index].gap, 0) > columnAfter(pieces_[lineStart_].gap, 0))
      return;
    std::size_t next = index;
    while (pieces_[next].kind == Piece::Kind::Comment) ++next;
    const bool leadsCode =
        pieces_[next].kind == Piece::Kind::Token && pieces_[next].text != "}" && hasLineEnd(gaps_[next]);
    gap.replace(gap.rfind('\n') + 1, std::string::npos, lastLineOf(gaps_[leadsCode ? next : lineStart_]));
  }

  void appendComment(std::size_t index) {
    const Piece &comment = pieces_[index];
    if (!hasLineEnd(gaps_[index])) {
      // It was aligned with the one above while a `;` stood before it.
      if (index > 0 && disguise_.standIns[index - 1].hasAddedEnd && isFree(index) &&
          column_ + 1 == commentColumn_)
        append(" ");
      commentColumn_ = column_;
    }
    const bool movesAsBlock = !comment.isLineComment() && comment.startsLine() && hasLineEnd(gaps_[index]);
    append(movesAsBlock ? reindented(comment.text, lastLineOf(comment.gap), lastLineOf(gaps_[index]))
                        : std::string(comment.text));
  }

  void append(std::string_view text) {
    text_.append(text);
    column_ = columnAfter(text, column_);
  }

  std::size_t columnAfter(std::string_view text, std::size_t column) const {
    if (hasLineEnd(text)) column = 0;
    text = lastLineOf(text);
    for (std::size_t tab = text.find('\t'); tab != std::string_view::npos; tab = text.find('\t')) {
      column += widthOf(text.substr(0, tab));
      if (style_.tabWidth > 0) column += style_.tabWidth - (column % style_.tabWidth);
      text.remove_prefix(tab + 1);
    }
    return column + widthOf(text);
  }

  const Script &script_;
  const std::vector<Piece> &pieces_;
  const Style &style_;
  const Disguise disguise_;
  std::vector<std::string> gaps_;
  std::string text_;
  std::size_t column_ = 0;
  /// The piece that starts the latest line of code.
  std::size_t lineStart_ = 0;
  /// That of the latest comment after code.
  std::size_t commentColumn_ = 0;
};

} // namespace

std::string layOut(const Script &script, const ClangFormat &clangFormat) {
  return Layout(script, clangFormat).text();
}

std::string placeOf(const Script &script, const Piece &piece) {
  const SourceFile &file = script.tokens().file();
  const Position position = file.position(static_cast<std::uint32_t>(piece.text.data() - file.text().data()));
  return fmt::format("{}:{}:{}", file.path(), position.line, position.column);
}

} // namespace ecc::format
