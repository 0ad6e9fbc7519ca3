#pragma once

#include "emit/source_map.h"
#include "lex/tokens.h"

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

namespace ecc::emit {

/// `text` as a C++ string literal that means exactly those bytes.
std::string stringLiteral(std::string_view text);

/// Tokens that reach the output as other text.
struct Edit {
  TokenRange range;
  std::string text;
};

struct OutputFile {
  std::string path;
  std::string text;
  /// In the order of the text, if its writer was asked to record them.
  std::vector<Origin> origins = {};
};

/// Builds one output file. It alone knows about indentation and `#line`: copied text keeps its line and
/// column in the .es, and generated lines lead back to the output.
class Writer {
public:
  /// With an empty `sourcePath` there are no `#line` directives.
  Writer(const Tokens &tokens, std::string path, std::string_view sourcePath, std::string_view shownPath);

  /// From now on, notes which source each piece of the output is written for.
  void recordOrigins() { recordsOrigins_ = true; }

  /// A generated line.
  template <class... Args> void line(fmt::format_string<Args...> format, Args &&...args) {
    generatedLine(fmt::format(format, std::forward<Args>(args)...), margin_);
  }
  /// A generated line one level further out, such as a label or `public:`.
  void label(std::string_view text) { generatedLine(text, margin_ - std::min(margin_, kStep)); }
  /// A generated preprocessor line.
  void directive(std::string_view text);
  /// Unindented lines whose errors belong to the source from byte `offset` on.
  void linesAt(std::uint32_t offset, std::string_view text);
  /// A generated line after which lines are indented, and the one that ends that.
  template <class... Args> void open(fmt::format_string<Args...> format, Args &&...args) {
    line(format, std::forward<Args>(args)...);
    indent();
  }
  void close(std::string_view text = "}");
  void indent() { setMargin(margin_ + kStep); }
  /// Indents like the source line of `token`, or `levelsOut` less, so that generated lines line up with
  /// copied ones.
  void indentLike(TokenIndex token, std::size_t levelsOut = 0);
  /// Undoes the last of those two.
  void outdent();
  void blank();
  /// Makes the next piece of source start a line, without the gap before it.
  void breakLine() { endLine(); }

  /// A generated line whose errors belong to the line of `token`. `text` and `copy` can add to it.
  template <class... Args> void lineAt(TokenIndex token, fmt::format_string<Args...> format, Args &&...args) {
    startSourceLine(token);
    pad(margin_);
    text(fmt::format(format, std::forward<Args>(args)...));
  }

  /// Goes to where `token` stands in the source. Straight after the token before it, that copies the gap.
  void moveTo(TokenIndex token);
  /// Adds generated text to the current line.
  void text(std::string_view text);
  /// Adds source text to the current line.
  void copy(TokenRange range);
  /// The next `copy` that holds these tokens has `text` in their place.
  void standIn(TokenRange range, std::string text) { standIn_ = {range, std::move(text)}; }
  /// Says that the output now stands for the source up to `end`.
  void consumedTo(TokenIndex end);
  /// Source text in its own place, with `edits` applied. They must not overlap.
  void source(TokenRange range, std::vector<Edit> edits = {});
  /// The inside of `%{ %}`.
  void cppBlock(TokenIndex token);

  /// Adds another output of the same source. Neither may have `#line` directives.
  void insert(const OutputFile &other);

  OutputFile finish();

private:
  enum class Mapping : std::uint8_t { Output, Source, Unknown };

  static constexpr std::size_t kStep = 2;

  void setMargin(std::size_t margin);
  void generatedLine(std::string_view text, std::size_t margin);
  void startLine(std::uint32_t offset);
  void startSourceLine(TokenIndex token) { startLine(tokens_[token].offset); }
  void newLine();
  void endLine();
  void lineDirective(std::size_t line, std::string_view file);
  void pad(std::size_t margin);
  void append(std::string_view text);
  void appendFor(std::string_view text, std::uint32_t source, bool isCopy);
  void appendSource(std::uint32_t begin, std::uint32_t end);
  void appendSource(TokenRange range) { appendSource(tokens_.span(range).begin, tokens_.span(range).end); }
  void advanceTo(std::uint32_t line);
  bool endsOuterBranch(TokenIndex directive, TokenIndex from) const;

  const Tokens &tokens_;
  std::string path_;
  std::string sourceLiteral_;
  std::string outputLiteral_;
  std::string out_;
  std::size_t margin_ = 0;
  std::vector<std::size_t> outerMargins_;
  std::size_t outputLine_ = 1;
  Mapping mapping_ = Mapping::Output;
  /// The source line that the compiler takes the current output line for.
  std::size_t sourceLine_ = 0;
  /// The token that would continue the text copied last.
  Edit standIn_;
  TokenIndex next_ = kNoToken;
  /// How many `#line` were written, in all and up to each generated `#if` that is still open.
  std::size_t lineDirectives_ = 0;
  std::vector<std::size_t> lineDirectivesAtIf_;
  /// The copied directive that made the mapping unknown.
  TokenIndex lastDirective_ = kNoToken;
  bool recordsOrigins_ = false;
  std::vector<Origin> origins_;
  /// The offset in the source for which `text` writes.
  std::uint32_t cause_ = 0;
};

} // namespace ecc::emit
