#include "statements.h"

#include "expressions.h"

#include <algorithm>

namespace es::shell::detail {
namespace {

constexpr std::string_view kDeclarationWords[]{"const", "user",  "persistent", "extern",
                                               "FLOAT", "INDEX", "void"};
constexpr std::string_view kValueWords[]{"TRUE", "FALSE", "inf", "nan"};
constexpr std::size_t kLongestArray = 65'536;

using Action = std::function<void()>;

class StatementParser {
public:
  StatementParser(std::string_view text, SymbolTable &symbols) : scanner_(text), symbols_(symbols) {}

  std::vector<Action> parse_all() {
    std::vector<Action> actions;
    while (scanner_.kind() != Scanner::Kind::End) {
      if (scanner_.accept(";")) continue;
      actions.push_back(std::ranges::count(kDeclarationWords, scanner_.token()) != 0 ? parse_extern()
                                                                                     : parse_use());
      if (scanner_.kind() != Scanner::Kind::End) scanner_.expect(";");
    }
    return actions;
  }

  Symbol parse_only_declaration() {
    Symbol symbol = parse_declaration();
    if (!symbol.is_function() && scanner_.accept("pre")) symbol.pre = parse_hook(Type::Index, "BOOL");
    if (!symbol.is_function() && scanner_.accept("post")) symbol.post = parse_hook(Type::Void, "void");
    scanner_.accept(";");
    if (scanner_.kind() != Scanner::Kind::End) scanner_.unexpected("the end of the declaration");
    return symbol;
  }

private:
  ExpressionParser expressions() { return {scanner_, symbols_, declared_}; }

  Type parse_type() {
    if (scanner_.accept("FLOAT")) return Type::Float;
    if (scanner_.accept("INDEX")) return Type::Index;
    if (!scanner_.accept("void")) scanner_.unexpected("FLOAT, INDEX or void");
    return Type::Void;
  }

  Symbol parse_declaration() {
    Symbol symbol;
    for (;; scanner_.advance()) {
      const std::string_view word = scanner_.token();
      if (word == "const")
        symbol.is_const = true;
      else if (word == "user")
        symbol.is_user = true;
      else if (word == "persistent")
        symbol.is_persistent = true;
      else if (word == "extern")
        symbol.is_extern = true;
      else
        break;
    }
    const std::size_t type_offset = scanner_.offset();
    symbol.type = parse_type();
    if (scanner_.kind() != Scanner::Kind::Word ||
        std::ranges::count(kDeclarationWords, scanner_.token()) != 0 ||
        std::ranges::count(kValueWords, scanner_.token()) != 0)
      scanner_.unexpected("a name");
    symbol.name = scanner_.advance();
    if (scanner_.accept("(")) {
      symbol.parameter = scanner_.token() == ")" ? Type::Void : parse_type();
      scanner_.expect(")");
      return symbol;
    }
    if (symbol.type == Type::Void) throw Refusal{type_offset, "only a function can be void"};
    if (scanner_.accept("[")) symbol.count = parse_count();
    return symbol;
  }

  std::size_t parse_count() {
    // With no symbols in sight it cannot do anything, so it can be worked out before the statement runs.
    SymbolTable none;
    const Expression written = ExpressionParser(scanner_, none, none).parse_value(Type::Index);
    const Value count = written.evaluate();
    if (count < 1 || count > kLongestArray)
      throw Refusal{written.offset, "an array has from 1 to " + std::to_string(kLongestArray) + " elements"};
    scanner_.expect("]");
    return static_cast<std::size_t>(count);
  }

  std::string parse_hook(Type result, const char *cpp_result) {
    scanner_.expect(":");
    if (scanner_.kind() != Scanner::Kind::Word) scanner_.unexpected("the name of a function");
    const std::size_t offset = scanner_.offset();
    const std::string name(scanner_.advance());
    const Symbol *hook = expressions().find(name);
    if (hook == nullptr) throw Refusal{offset, "there is no function '" + name + "'; declare it first"};
    if (!hook->is_function() || hook->type != result ||
        hook->bound_parameter.value_or(Type::Address) != Type::Address)
      throw Refusal{offset,
                    es::detail::formatted("this must be the C++ function %s %s(void *)", cpp_result, name)};
    // Its type may have been taken on trust, and now says what the parameter is.
    symbols_.at(name).bound_parameter = Type::Address;
    return name;
  }

  Action parse_extern() {
    const std::size_t offset = scanner_.offset();
    Symbol symbol = parse_declaration();
    if (symbol.is_function()) throw Refusal{offset, "only C++ can declare a function"};
    if (!symbol.is_extern) throw Refusal{offset, "a symbol that a statement declares must be 'extern'"};
    const Symbol *earlier = expressions().find(symbol.name);
    if (earlier != nullptr && !earlier->has_type_of(symbol))
      throw Refusal{offset, "this is declared already, as " + earlier->signature()};
    std::function<Value()> initial;
    if (symbol.count == 0 && scanner_.accept("=")) {
      if (earlier != nullptr) require_changeable(*earlier, offset);
      initial = expressions().parse_value(symbol.type).evaluate;
    }
    symbol.own.resize(symbol.size());
    declared_.emplace(symbol.name, symbol);
    return [&table = symbols_, symbol, initial, offset] {
      const Value value = initial ? initial() : 0;
      Symbol &declared = table.emplace(symbol.name, symbol).first->second;
      if (initial) assign(table, declared, 0, value, offset);
      if (!declared.is_extern) return;
      declared.is_user |= symbol.is_user;
      declared.is_persistent |= symbol.is_persistent;
    };
  }

  /// An assignment, or an expression whose value is printed.
  Action parse_use() {
    ExpressionParser parser = expressions();
    const std::size_t start = scanner_.offset();
    const Expression left = parser.parse();
    const std::size_t offset = scanner_.offset();
    const std::string_view sign = scanner_.token();
    if (sign != "=" && sign != "+=" && sign != "-=" && sign != "*=" && sign != "/=") {
      if (left.type == Type::Void) return left.evaluate;
      return
          [shown = ExpressionParser::converted(left, left.type), text = std::string(scanner_.since(start))] {
            CPrintF("%s = %s\n", text, print(shown.type, shown.evaluate()));
          };
    }
    if (left.variable.empty()) throw Refusal{left.offset, "only a variable or an element can be assigned to"};
    require_changeable(*parser.find(left.variable), left.offset);
    scanner_.advance();
    // The index is worked out once, however often the element is used.
    const auto index = std::make_shared<std::size_t>();
    const Expression old{left.type, left.offset, [&table = symbols_, name = left.variable, index] {
                           return table.at(name).get(*index);
                         }};
    const Expression right = parser.parse();
    const Expression value = ExpressionParser::converted(
        sign == "=" ? right : ExpressionParser::combined(sign.substr(0, 1), offset, old, right), left.type);
    return [&table = symbols_, left, index, value] {
      *index = left.index();
      assign(table, table.at(left.variable), *index, value.evaluate(), left.offset);
    };
  }

  static void require_changeable(const Symbol &symbol, std::size_t offset) {
    if (symbol.is_const) throw Refusal{offset, symbol.name + " is const"};
  }

  static void assign(SymbolTable &table, Symbol &symbol, std::size_t index, Value value, std::size_t offset) {
    if (std::string reason = table.set(symbol, index, value); !reason.empty())
      throw Refusal{offset, std::move(reason)};
  }

  Scanner scanner_;
  SymbolTable &symbols_;
  SymbolTable declared_;
};

} // namespace

Symbol parse_declaration(std::string_view text, SymbolTable &symbols) {
  return StatementParser(text, symbols).parse_only_declaration();
}

void run_statements(std::string_view text, SymbolTable &symbols) {
  for (const Action &action : StatementParser(text, symbols).parse_all()) action();
}

} // namespace es::shell::detail
