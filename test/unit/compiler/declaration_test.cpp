#include "lex/scanner.h"
#include "syntax/cpp_declaration.h"

#include <gtest/gtest.h>

namespace ecc {
namespace {

/// "type: name name", with `*` and `&` before indirect names, or "expression".
std::string describe(std::string_view code) {
  const SourceFile file("test.es", code);
  Diagnostics diagnostics;
  const Tokens tokens = lex(file, diagnostics);
  const auto declaration = syntax::parseDeclaration(tokens, {0, tokens.size()});
  if (!declaration) return "expression";
  std::string text = declaration->definesType ? "new type:" : declaration->type + ":";
  for (const syntax::Declarator &declarator : declaration->declarators)
    text += fmt::format(" {}{}{}", declarator.isPointer ? "*" : "", declarator.isReference ? "&" : "",
                        tokens.text(declarator.name));
  for (const TokenIndex name : declaration->otherNames) text += fmt::format(" {}", tokens.text(name));
  return text;
}

TEST(Declaration, FindsEachName) {
  EXPECT_EQ(describe("INDEX a = F(1, 2), *b, c[2] = {1, 2}, &d = a;"), "INDEX: a *b c &d");
  EXPECT_EQ(describe("static const unsigned long int u(1);"), "unsigned long int: u");
  EXPECT_EQ(describe("std::map<A, B<C>> m = Make<A, B, C>(), n{};"), "std::map<A, B<C>>: m n");
  EXPECT_EQ(describe("INDEX a = x < y, b = y > z;"), "INDEX: a b");
  EXPECT_EQ(describe("auto &[x, y] = pair;"), "auto: &x &y");
  EXPECT_EQ(describe("void (*pf)(INDEX) = NULL;"), "void: *pf");
  EXPECT_EQ(describe("INDEX CFoo::*pm;"), "INDEX: *pm");
  EXPECT_EQ(describe("[[maybe_unused]] enum Glow glow;"), "enum Glow: glow");
  EXPECT_EQ(describe("enum Level { LOW, HIGH = F(1, 2) } level;"), "new type: level Level LOW HIGH");
  EXPECT_EQ(describe("using Count = INDEX;"), ": Count");
}

TEST(Declaration, LeavesExpressionsAlone) {
  for (const char *code : {"a = b;", "F(x);", "delete pen;", "throw error;", "a.b * c;", "bReady && Fire();",
                           "out << x;", "CFoo::Bar(x);", "a < b;", "*p = 1;", "Get(*pen)(1);", "a[i] = 1;"})
    EXPECT_EQ(describe(code), "expression") << code;
}

} // namespace
} // namespace ecc
