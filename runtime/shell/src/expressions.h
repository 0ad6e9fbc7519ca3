#pragma once

#include "scanner.h"

namespace es::shell::detail {

/// An expression whose names and types have been checked. Evaluating it can still throw `Refusal`.
struct Expression {
  Type type = Type::Void;
  std::size_t offset = 0;
  std::function<Value()> evaluate;
  /// Set if it is a variable or an element, and so can be assigned to.
  std::string variable{};
  /// Gives the element's index, which it checks.
  std::function<std::size_t()> index{};
};

/// Reads the expressions of one statement.
class ExpressionParser {
public:
  /// `declared` has the symbols of earlier statements of the same text, which have not run yet.
  ExpressionParser(Scanner &scanner, SymbolTable &symbols, const SymbolTable &declared)
      : scanner_(scanner), symbols_(symbols), declared_(declared) {}

  /// It may be a call that gives nothing.
  Expression parse(int loosest = 0);
  Expression parse_value(Type wanted) { return converted(parse(), wanted); }

  /// Null if there is none.
  const Symbol *find(std::string_view name) const;

  static Expression converted(const Expression &operand, Type to);
  static Expression combined(std::string_view sign, std::size_t offset, const Expression &left,
                             const Expression &right);

private:
  Expression parse_operand();
  Expression parse_number();
  Expression parse_symbol();
  Expression parse_call(const Symbol &function, std::size_t offset);

  Scanner &scanner_;
  SymbolTable &symbols_;
  const SymbolTable &declared_;
  int operands_ = 0;
};

} // namespace es::shell::detail
