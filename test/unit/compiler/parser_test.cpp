#include "lex/scanner.h"
#include "parse/parser.h"
#include "scripts.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>

namespace ecc::test {
namespace {

struct Parsed {
  explicit Parsed(std::string_view text)
      : file("a.es", text), tokens(lex(file, diagnostics)),
        result(parse(tokens, ParseDepth::Everything, diagnostics)) {}

  /// The names of the enums, events, properties, components and procedures.
  std::string declarations() const {
    std::vector<std::string_view> names;
    const auto add = [&](const auto &entries) {
      for (const auto &entry : entries) names.push_back(tokens.text(entry.name));
    };
    add(result.tree.enums);
    add(result.tree.events);
    for (const syntax::Class &entity : result.tree.classes) {
      add(entity.properties);
      add(entity.components);
      for (const auto &entry : entity.procedures)
        names.push_back(tokens.text(std::get<syntax::Procedure>(entry).name));
    }
    return llvm::join(names, " ");
  }

  std::string outline() const { return syntax::dump(result.tree, tokens); }

  SourceFile file;
  Diagnostics diagnostics;
  Tokens tokens;
  ParseResult result;
};

constexpr std::string_view kWholeScript = R"(1
enum Glow {
  0 GLOW_OFF "Off",
  1 GLOW_ON "On",
};
event EHit {
  INDEX iPower,
};
class CLamp : CRationalEntity {
name "Lamp";
properties:
  1 INDEX m_i = 0,
  2 FLOAT m_f "Power" = 1.0f,
components:
  1 sound HUM "Hum.wav",
functions:
  void Dim(void) {
    m_f = 0;
  }
procedures:
  Flicker(EHit eHit) : CBase::Flicker {
    if (m_i) {
      autowait(0.1f);
    }
    return;
  }
  Main() {
    wait() {
      on (EHit) : { call Flicker(); }
    }
    jump Last();
  }
  Last() { return; }
};
)";
constexpr std::string_view kItsDeclarations = "Glow EHit m_i m_f HUM Flicker Main Last";

TEST(Recovery, OneMistakeGivesOneErrorAndCostsNoDeclaration) {
  ASSERT_FALSE(Parsed(kWholeScript).result.hasErrors);
  constexpr std::pair<std::string_view, std::string_view> kMistakes[]{
      {"\"Off\",", "\"Off\""},
      {"GLOW_ON \"On\"", "GLOW_ON"},
      {"iPower,\n};", "iPower,"},
      {"name \"Lamp\";", "name"},
      {"name \"Lamp\";", "name \"Lamp"},
      {"m_i = 0,", "m_i = 0"},
      {"m_i = 0,", "m_i = ,"},
      {"m_i = 0,", "m_i = (0,"},
      {"\"Hum.wav\",", ""},
      {"m_f = 0;\n  }", "m_f = 0;"},
      {"m_f = 0;", "m_f = 0; /* unclosed"},
      {"(EHit eHit)", "(EHit eHit, INDEX i)"},
      {"CBase::Flicker", "CBase::"},
      {"if (m_i)", "if (m_i"},
      {"if (m_i) {", "if (m_i)"},
      {"autowait(0.1f);\n    }", "autowait(0.1f);"},
      {"autowait(0.1f);", "autowait(0.1f)"},
      {"on (EHit) :", "on (EHit)"},
      {"call Flicker();", "call Flicker;"},
      {"jump Last();", "jump"},
      {"return; }\n};", ""},
  };
  for (const auto &[right, wrong] : kMistakes) {
    std::string text(kWholeScript);
    text.replace(text.find(right), right.size(), wrong);
    const Parsed parsed(text);
    EXPECT_TRUE(parsed.result.hasErrors) << text;
    EXPECT_EQ(parsed.declarations(), kItsDeclarations) << text;
    // A file that is cut short lacks two braces.
    EXPECT_EQ(parsed.diagnostics.errorCount(), right.starts_with("return") ? 2U : 1U) << text;
  }
}

TEST(Recovery, KeepsTheStatementsAroundAMistake) {
  const Parsed parsed(
      "1 class C : B { procedures: Main() {\n autowait(1);\n call Next;\n jump Next();\n} };");
  const auto &main = std::get<syntax::Procedure>(parsed.result.tree.classes.at(0).procedures.at(0));
  std::vector<syntax::StatementKind> kinds;
  kinds.reserve(main.body.children.size());
  for (const syntax::Statement &statement : main.body.children) kinds.push_back(statement.kind);
  EXPECT_EQ(kinds.front(), syntax::StatementKind::AutoWait);
  EXPECT_EQ(kinds.back(), syntax::StatementKind::Jump);
}

TEST(Recovery, AFileThatIsBeingTypedHasAllThatIsThere) {
  for (std::size_t length = 0; length < kWholeScript.size(); ++length) {
    const std::string_view text = kWholeScript.substr(0, length);
    const std::string found = Parsed(text).declarations();
    for (const llvm::StringRef name : llvm::split(kItsDeclarations, ' ')) {
      const std::size_t declaredAt = name == "Last" ? kWholeScript.rfind(name) : kWholeScript.find(name);
      const bool lineIsWhole = text.find('\n', declaredAt) != std::string_view::npos;
      EXPECT_TRUE(!lineIsWhole || llvm::is_contained(llvm::split(found, ' '), name)) << name.str() << text;
    }
  }
}

TEST(Grammar, TakesEachFormOfAProceduresHead) {
  const auto headOf = [](const std::string &parameters) {
    const Parsed parsed("1 class C : B { procedures: P(" + parameters + ") {} };");
    if (parsed.result.hasErrors) return std::string("error");
    const auto &procedure = std::get<syntax::Procedure>(parsed.result.tree.classes.at(0).procedures.at(0));
    return fmt::format("{}/{}", parsed.tokens.text(procedure.parameter.type),
                       parsed.tokens.text(procedure.parameter.variable));
  };
  EXPECT_EQ(headOf(""), "/");
  EXPECT_EQ(headOf("void"), "/");
  EXPECT_EQ(headOf("EHit"), "EHit/");
  EXPECT_EQ(headOf("EHit eHit"), "EHit/eHit");
  EXPECT_EQ(headOf("const EHit &eHit"), "EHit/eHit");
  EXPECT_EQ(headOf("EHit *eHit"), "error");
  EXPECT_EQ(headOf("EHit a, EHit b"), "error");
}

/// Makes each name in capitals mixed, and each other that has a capital all capitals. Keywords have none, but
/// for `COLOR`.
std::string withOtherCase(const Tokens &tokens) {
  std::string text(tokens.file().text());
  for (TokenIndex at = 0; at < tokens.size(); ++at) {
    const llvm::StringRef name = tokens.text(at);
    if (!tokens.isIdentifier(at) || name == name.lower() || name == "COLOR" || name.size() < 2) continue;
    text.replace(tokens[at].offset, name.size(),
                 name == name.upper() ? name.front() + name.drop_front().lower() : name.upper());
  }
  return text;
}

TEST(Grammar, LetterCaseDecidesNoParse) {
  std::vector<std::string> texts{R"(1 class C : B { procedures: Main() {
    FOREVER()
      if (m_i) { TRACE(a[) }
    TRACE(1)
    return;
    { FLUSH }
  } };)"};
  ASSERT_FALSE(Parsed(texts.front()).result.hasErrors);
  for (const auto &file : readLitScripts()) texts.emplace_back(file->text());
  for (const std::string &text : texts) {
    const Parsed original(text);
    const Parsed changed(withOtherCase(original.tokens));
    EXPECT_EQ(original.result.hasErrors, changed.result.hasErrors) << text;
    EXPECT_EQ(llvm::StringRef(original.outline()).lower(), llvm::StringRef(changed.outline()).lower());
  }
}

} // namespace
} // namespace ecc::test
