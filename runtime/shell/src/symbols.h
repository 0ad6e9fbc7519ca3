#pragma once

#include <es/shell.h>

#include <functional>
#include <map>

namespace es::shell::detail {

/// A statement that is refused. The offset is into the text that was given.
struct Refusal {
  std::size_t offset = 0;
  std::string cause;
};

/// A double holds every `INDEX` and every `FLOAT` exactly.
using Value = double;

const char *name_of(Type type);
/// In a form that the shell reads back exactly.
std::string print(Type type, Value value);
/// Nothing if an `INDEX` cannot hold the whole part.
std::optional<Value> convert(Value value, Type to);

struct Symbol {
  std::string name;
  /// Of a variable, of an array's elements, or of a function's result.
  Type type = Type::Void;
  /// Only for a function.
  std::optional<Type> parameter;
  /// 0 unless it is an array.
  std::size_t count = 0;
  bool is_const = false;
  bool is_user = false;
  bool is_persistent = false;
  /// It has no C++ variable, and its values are in `own`.
  bool is_extern = false;
  std::string pre;
  std::string post;

  void *address = nullptr;
  /// The C++ function's own parameter, if its type was seen.
  std::optional<Type> bound_parameter;
  std::vector<Value> own;
  /// These stand in for the address of a symbol that is a setting of the world. The second says why it
  /// refuses.
  std::function<Value()> getter;
  std::function<const char *(Value)> setter;

  bool is_function() const { return parameter.has_value(); }
  std::size_t size() const { return std::max<std::size_t>(count, 1); }
  bool has_type_of(const Symbol &other) const {
    return type == other.type && parameter == other.parameter && count == other.count;
  }
  /// Such as `FLOAT plr_afSpeeds[3]`.
  std::string signature() const;
  Value get(std::size_t index) const;
  Value call(Value argument) const;
};

/// By name. Only a reload removes a symbol, so its address stays while any code runs.
class SymbolTable : public std::map<std::string, Symbol, std::less<>> {
public:
  static SymbolTable &of(CShell &shell) { return *shell.symbols_; }

  /// Removes the symbols that lie in code which is about to go. A persistent one becomes `extern`, so that
  /// its next declaration takes its value over. Returns what puts the table back as it was.
  std::function<void()> unbind(const std::function<bool(const void *)> &is_old);
  /// Calls the pre and post functions. Returns why the symbol stays as it was, or nothing.
  std::string set(Symbol &symbol, std::size_t index, Value value);
  std::string suggest(std::string_view name) const;

  /// The lines that the latest file of persistent symbols had in vain, each with its line end.
  std::string refused_lines;
};

} // namespace es::shell::detail
