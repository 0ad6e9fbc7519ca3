#include "expressions.h"

#include <es/shared/numbers.h>
#include <es/shared/text.h>

namespace es::shell::detail {
namespace {

/// Parsing and evaluating both recurse.
constexpr int kMostOperands = 256;

/// As in C. 0 is no operator.
int binding_of(std::string_view sign) {
  constexpr std::pair<std::string_view, int> kOperators[]{
      {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7},  {">", 7},
      {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
  for (const auto &[spelling, binding] : kOperators)
    if (spelling == sign) return binding;
  return 0;
}

Expression constant(Type type, std::size_t offset, Value value) {
  return {type, offset, [value] { return value; }};
}

void require_value(const Expression &operand) {
  if (operand.type == Type::Void) throw Refusal{operand.offset, "this function gives no value"};
}

Value fitted(Value value, Type type, std::size_t offset) {
  const std::optional<Value> result = convert(value, type);
  if (!result) throw Refusal{offset, es::detail::formatted("%.10g does not fit in an INDEX", value)};
  return *result;
}

Value on_bits(std::string_view sign, INDEX a, INDEX b, std::size_t offset) {
  if (sign == "|") return a | b;
  if (sign == "^") return a ^ b;
  if (sign == "&") return a & b;
  if (b < 0 || b > 31) throw Refusal{offset, "a shift is by 0 to 31 bits, not by " + std::to_string(b)};
  return sign == "<<" ? static_cast<INDEX>(static_cast<ULONG>(a) << b) : a >> b;
}

bool compare(std::string_view sign, Value a, Value b) {
  if (sign == "==" || sign == "!=") return (a == b) == (sign == "==");
  if (sign == "<" || sign == ">") return sign == "<" ? a < b : a > b;
  return sign == "<=" ? a <= b : a >= b;
}

Value calculate(char sign, Value a, Value b, std::size_t offset) {
  if (sign == '+') return a + b;
  if (sign == '-') return a - b;
  if (sign == '*') return a * b;
  if (b == 0) throw Refusal{offset, "division by zero"};
  return sign == '/' ? a / b : std::fmod(a, b);
}

} // namespace

const Symbol *ExpressionParser::find(std::string_view name) const {
  for (const SymbolTable *table : {static_cast<const SymbolTable *>(&symbols_), &declared_})
    if (const auto found = table->find(name); found != table->end()) return &found->second;
  return nullptr;
}

Expression ExpressionParser::converted(const Expression &operand, Type to) {
  require_value(operand);
  return {to, operand.offset, [evaluate = operand.evaluate, to, offset = operand.offset] {
            return fitted(evaluate(), to, offset);
          }};
}

Expression ExpressionParser::combined(std::string_view sign, std::size_t offset, const Expression &left,
                                      const Expression &right) {
  require_value(left);
  require_value(right);
  const int binding = binding_of(sign);
  const bool is_logic = binding <= binding_of("&&");
  const bool is_comparison = binding == binding_of("==") || binding == binding_of("<");
  const bool is_arithmetic = binding >= binding_of("+");
  const Type common = left.type == Type::Float || right.type == Type::Float ? Type::Float : Type::Index;
  if (!is_logic && !is_comparison && !is_arithmetic && common == Type::Float)
    throw Refusal{offset, "'" + std::string(sign) + "' needs an INDEX on both sides"};
  const auto evaluate = [=, sign = std::string(sign), first = left.evaluate,
                         second = right.evaluate]() -> Value {
    const Value a = first();
    if (is_logic) return sign == "&&" ? a != 0 && second() != 0 : a != 0 || second() != 0;
    const Value b = second();
    if (is_comparison) return compare(sign, a, b);
    if (is_arithmetic) return fitted(calculate(sign[0], a, b, offset), common, offset);
    return on_bits(sign, static_cast<INDEX>(fitted(a, common, offset)),
                   static_cast<INDEX>(fitted(b, common, offset)), offset);
  };
  return {is_arithmetic ? common : Type::Index, left.offset, evaluate};
}

Expression ExpressionParser::parse(int loosest) {
  Expression left = parse_operand();
  while (binding_of(scanner_.token()) > loosest) {
    const std::size_t offset = scanner_.offset();
    const std::string_view sign = scanner_.advance();
    left = combined(sign, offset, left, parse(binding_of(sign)));
  }
  return left;
}

Expression ExpressionParser::parse_operand() {
  const std::size_t offset = scanner_.offset();
  if (++operands_ > kMostOperands)
    throw Refusal{offset, "a statement can have at most " + std::to_string(kMostOperands) + " operands"};
  if (scanner_.kind() == Scanner::Kind::Number) return parse_number();
  if (scanner_.accept("TRUE")) return constant(Type::Index, offset, 1);
  if (scanner_.accept("FALSE")) return constant(Type::Index, offset, 0);
  if (scanner_.accept("inf")) return constant(Type::Float, offset, std::numeric_limits<Value>::infinity());
  if (scanner_.accept("nan")) return constant(Type::Float, offset, std::numeric_limits<Value>::quiet_NaN());
  if (scanner_.kind() == Scanner::Kind::Word) return parse_symbol();
  if (scanner_.accept("+")) return combined("*", offset, constant(Type::Index, offset, 1), parse_operand());
  if (scanner_.accept("-")) return combined("*", offset, constant(Type::Index, offset, -1), parse_operand());
  if (scanner_.accept("~")) return combined("^", offset, constant(Type::Index, offset, -1), parse_operand());
  if (scanner_.accept("!")) return combined("==", offset, constant(Type::Index, offset, 0), parse_operand());
  if (!scanner_.accept("(")) scanner_.unexpected("a value");
  if (scanner_.token() == "FLOAT" || scanner_.token() == "INDEX") {
    const Type type = scanner_.advance() == "FLOAT" ? Type::Float : Type::Index;
    scanner_.expect(")");
    return converted(parse_operand(), type);
  }
  Expression inner = parse();
  scanner_.expect(")");
  return inner;
}

Expression ExpressionParser::parse_number() {
  const std::size_t offset = scanner_.offset();
  const std::string written = es::detail::to_lower(scanner_.advance());
  const char *end = written.data() + written.size();
  const auto read = [&](std::size_t skipped, auto &value, auto... base) {
    const auto result = es::detail::read_number(written.data() + skipped, end, value, base...);
    if (result.ec == std::errc::result_out_of_range)
      throw Refusal{offset, "'" + written + "' is out of range"};
    if (result.ec != std::errc() || result.ptr != end)
      throw Refusal{offset, "'" + written + "' is no number"};
  };
  if (ULONG bits = 0; written.starts_with("0x")) {
    read(2, bits, 16);
    return constant(Type::Index, offset, static_cast<INDEX>(bits));
  }
  // One too large is still whole, which lets the lowest INDEX be written. Whatever takes it checks the range.
  if (Value whole = 0; written.find_first_not_of("0123456789") == std::string::npos) {
    read(0, whole);
    return constant(Type::Index, offset, whole);
  }
  if (written.ends_with('f')) --end;
  FLOAT real = 0;
  read(0, real);
  return constant(Type::Float, offset, real);
}

Expression ExpressionParser::parse_symbol() {
  const std::size_t offset = scanner_.offset();
  const std::string name(scanner_.advance());
  const Symbol *symbol = find(name);
  if (symbols_.empty()) throw Refusal{offset, "only a constant can stand here, and not '" + name + "'"};
  if (symbol == nullptr) throw Refusal{offset, "there is no symbol '" + name + "'" + symbols_.suggest(name)};
  if (symbol->is_function()) return parse_call(*symbol, offset);

  std::function<std::size_t()> index = [] { return std::size_t{0}; };
  if (symbol->count != 0) {
    if (!scanner_.accept("[")) scanner_.unexpected("'[' after the array " + name);
    const Expression written = parse();
    if (written.type != Type::Index) throw Refusal{written.offset, "an index must be an INDEX"};
    scanner_.expect("]");
    index = [written, name, count = symbol->count] {
      const Value value = written.evaluate();
      if (value < 0 || value >= static_cast<Value>(count))
        throw Refusal{written.offset,
                      es::detail::formatted("%s has the elements 0 to %zu, and no element %.0f", name,
                                            count - 1, value)};
      return static_cast<std::size_t>(value);
    };
  }
  return {symbol->type, offset, [&table = symbols_, name, index] { return table.at(name).get(index()); },
          name, index};
}

Expression ExpressionParser::parse_call(const Symbol &function, std::size_t offset) {
  if (function.bound_parameter == Type::Address)
    throw Refusal{offset,
                  function.name + " is a pre or post function, which only a change of a symbol calls"};
  if (!scanner_.accept("(")) scanner_.unexpected("'(' after the function " + function.name);
  const Expression argument =
      function.parameter == Type::Void ? constant(Type::Index, offset, 0) : parse_value(*function.parameter);
  scanner_.expect(")");
  return {function.type, offset,
          [&function, evaluate = argument.evaluate] { return function.call(evaluate()); }};
}

} // namespace es::shell::detail
