#include "emit/writer.h"

#include <algorithm>
#include <utility>

namespace ecc::emit {
namespace {

/// Indentation stops here, so that output stays linear in size however long or deep the input's lines are.
constexpr std::size_t kWidestIndent = 100;

} // namespace

std::string stringLiteral(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    // Two question marks could start a trigraph in C++98.
    if (c == '"' || c == '\\' || (c == '?' && literal.back() == '?')) literal += '\\';
    if (byte < ' ' || byte == 0x7F)
      literal += fmt::format("\\{:03o}", byte);
    else
      literal += c;
  }
  return literal + '"';
}

Writer::Writer(const Tokens &tokens, std::string path, std::string_view sourcePath,
               std::string_view shownPath)
    : tokens_(tokens), path_(std::move(path)),
      sourceLiteral_(sourcePath.empty() ? "" : stringLiteral(sourcePath)),
      outputLiteral_(stringLiteral(shownPath)) {}

void Writer::append(std::string_view text) {
  std::size_t lines = 0;
  for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) ++lines;
  outputLine_ += lines;
  sourceLine_ += lines;
  out_ += text;
}

void Writer::appendFor(std::string_view text, std::uint32_t source, bool isCopy) {
  if (recordsOrigins_ && !text.empty())
    origins_.push_back({static_cast<std::uint32_t>(out_.size()),
                        static_cast<std::uint32_t>(out_.size() + text.size()), source, isCopy});
  append(text);
}

void Writer::appendSource(std::uint32_t begin, std::uint32_t end) {
  tokens_.forEachPiece(begin, end, [&](std::string_view piece, std::uint32_t offset, bool isSource) {
    appendFor(piece, offset, isSource);
  });
}

void Writer::newLine() {
  ++outputLine_;
  ++sourceLine_;
  out_ += '\n';
}

void Writer::endLine() {
  if (!out_.empty() && out_.back() != '\n') newLine();
  next_ = kNoToken;
}

void Writer::lineDirective(std::size_t line, std::string_view file) {
  // There is one for every few lines, and formatting them would take a thirtieth of a run.
  out_.append("#line ").append(std::to_string(line)).append(file.empty() ? "" : " ").append(file);
  newLine();
  ++lineDirectives_;
}

void Writer::pad(std::size_t margin) { out_.append(std::min(margin, kWidestIndent), ' '); }

void Writer::setMargin(std::size_t margin) { outerMargins_.push_back(std::exchange(margin_, margin)); }

void Writer::indentLike(TokenIndex token, std::size_t levelsOut) {
  const std::size_t column = tokens_.file().position(tokens_[token].offset).column - 1;
  const std::string_view before =
      tokens_.file().text().substr(tokens_[token].offset - column, std::min(column, kWidestIndent));
  const std::size_t blanks = std::min(before.find_first_not_of(" \t"), before.size());
  setMargin(std::max(blanks, kStep * (levelsOut + 1)) - kStep * levelsOut);
}

void Writer::outdent() {
  margin_ = outerMargins_.back();
  outerMargins_.pop_back();
}

void Writer::generatedLine(std::string_view text, std::size_t margin) {
  endLine();
  if (mapping_ != Mapping::Output && !sourceLiteral_.empty()) {
    lineDirective(outputLine_ + 1, outputLiteral_);
    mapping_ = Mapping::Output;
  }
  pad(margin);
  append(text);
  newLine();
}

void Writer::directive(std::string_view text) {
  generatedLine(text, 0);
  // A `#line` inside a branch that is not taken has no effect.
  const std::string_view word = text.substr(std::min(text.find_first_not_of("# \t"), text.size()));
  const bool opens = word.starts_with("if");
  const bool closes = word.starts_with("endif");
  if (opens) lineDirectivesAtIf_.push_back(lineDirectives_);
  if (!closes && !word.starts_with("el")) return;
  if (lineDirectivesAtIf_.empty() || lineDirectivesAtIf_.back() != lineDirectives_)
    mapping_ = Mapping::Unknown;
  if (closes && !lineDirectivesAtIf_.empty()) lineDirectivesAtIf_.pop_back();
}

void Writer::close(std::string_view text) {
  outdent();
  generatedLine(text, margin_);
}

void Writer::blank() {
  endLine();
  if (!out_.ends_with("\n\n")) newLine();
}

void Writer::linesAt(std::uint32_t offset, std::string_view text) {
  startLine(offset);
  appendFor(text, offset, recordsOrigins_ && tokens_.file().text().substr(offset).starts_with(text));
}

void Writer::startLine(std::uint32_t offset) {
  const std::uint32_t line = tokens_.file().position(offset).line;
  cause_ = offset;
  endLine();
  if (!sourceLiteral_.empty() && (mapping_ != Mapping::Source || sourceLine_ != line))
    lineDirective(line, mapping_ == Mapping::Source ? "" : sourceLiteral_);
  mapping_ = Mapping::Source;
  sourceLine_ = line;
}

void Writer::moveTo(TokenIndex token) {
  if (token == next_) {
    appendSource(tokens_[token - 1].end(), tokens_[token].offset);
    cause_ = tokens_[token].offset;
    next_ = kNoToken;
    return;
  }
  startSourceLine(token);
  const std::size_t column = tokens_.file().position(tokens_[token].offset).column - 1;
  if (column > kWidestIndent) return;
  for (const char c : tokens_.file().text().substr(tokens_[token].offset - column, column))
    out_ += c == '\t' ? c : ' ';
}

void Writer::text(std::string_view text) {
  // What follows a copied directive must start a line of its own.
  if (next_ != kNoToken && tokens_.kind(next_ - 1) == TokenKind::Directive) newLine();
  if (mapping_ == Mapping::Unknown && lastDirective_ != kNoToken) startSourceLine(lastDirective_);
  appendFor(text, cause_, /*isCopy=*/false);
  next_ = kNoToken;
}

void Writer::advanceTo(std::uint32_t line) {
  if (mapping_ == Mapping::Source && sourceLine_ < line) append(std::string(line - sourceLine_, '\n'));
}

bool Writer::endsOuterBranch(TokenIndex directive, TokenIndex from) const {
  const DirectiveKind kind = tokens_.directiveKind(directive);
  if (kind != DirectiveKind::Else && kind != DirectiveKind::Endif) return false;
  return kind == DirectiveKind::Else || tokens_[directive].partner < from;
}

void Writer::copy(TokenRange range) {
  if (range.empty()) return;
  if (!standIn_.range.empty() && range.begin <= standIn_.range.begin && standIn_.range.end <= range.end) {
    const Edit edit = std::exchange(standIn_, {});
    copy({range.begin, edit.range.begin});
    text((range.begin < edit.range.begin ? " " : "") + edit.text);
    consumedTo(edit.range.end);
    return copy({edit.range.end, range.end});
  }
  advanceTo(tokens_.line(range.begin));
  if (tokens_.kind(range.begin) == TokenKind::Directive && out_[out_.find_last_not_of(" \t")] != '\n')
    startSourceLine(range.begin);
  TokenIndex from = range.begin;
  for (TokenIndex at = range.begin; at < range.end; ++at) {
    if (tokens_[at].isMissing()) {
      appendSource({from, at});
      append("}");
      from = at;
    }
    if (tokens_.kind(at) != TokenKind::Directive || !endsOuterBranch(at, range.begin)) continue;
    appendSource({from, at + 1});
    endLine();
    mapping_ = Mapping::Unknown;
    lastDirective_ = at;
    from = at + 1;
    if (from == range.end) return;
    moveTo(from);
  }
  appendSource({from, range.end});
  next_ = range.end;
}

void Writer::consumedTo(TokenIndex end) {
  const std::uint32_t line = tokens_.file().position(tokens_[end - 1].end()).line;
  advanceTo(line);
  next_ = mapping_ == Mapping::Source && sourceLine_ == line ? end : kNoToken;
}

void Writer::source(TokenRange range, std::vector<Edit> edits) {
  std::sort(edits.begin(), edits.end(),
            [](const Edit &a, const Edit &b) { return a.range.begin < b.range.begin; });
  for (const Edit &edit : edits) {
    source({range.begin, edit.range.begin});
    moveTo(edit.range.begin);
    text(edit.text);
    consumedTo(edit.range.end);
    range.begin = edit.range.end;
  }
  if (range.empty()) return;
  moveTo(range.begin);
  copy(range);
}

void Writer::cppBlock(TokenIndex token) {
  startSourceLine(token);
  // One that is half typed has no end yet.
  appendSource(tokens_[token].offset + 2,
               tokens_[token].end() - (tokens_.text(token).substr(2).ends_with("%}") ? 2 : 0));
  // The block may end in a backslash, or have `#line` directives of its own.
  append(out_.back() == '\n' ? "\n" : "\n\n");
  mapping_ = Mapping::Unknown;
}

void Writer::insert(const OutputFile &other) {
  endLine();
  const auto shift = static_cast<std::uint32_t>(out_.size());
  for (const Origin &origin : other.origins)
    origins_.push_back({origin.begin + shift, origin.end + shift, origin.source, origin.isCopy});
  append(other.text);
}

OutputFile Writer::finish() {
  endLine();
  return {std::move(path_), std::move(out_), std::move(origins_)};
}

} // namespace ecc::emit
