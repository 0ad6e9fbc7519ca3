#include "symbols.h"

#include <es/shared/suggestion.h>

#include <array>
#include <charconv>

namespace es::shell::detail {
namespace {

template <class R> R call_with(void *function, Type parameter, Value argument) {
  if (parameter == Type::Void) return reinterpret_cast<R (*)()>(function)();
  if (parameter == Type::Float) return reinterpret_cast<R (*)(FLOAT)>(function)(static_cast<FLOAT>(argument));
  return reinterpret_cast<R (*)(INDEX)>(function)(static_cast<INDEX>(argument));
}

} // namespace

const char *name_of(Type type) {
  return type == Type::Void ? "void" : type == Type::Float ? "FLOAT" : "INDEX";
}

std::string print(Type type, Value value) {
  if (type == Type::Index) return std::to_string(static_cast<INDEX>(value));
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), static_cast<FLOAT>(value)).ptr};
}

std::optional<Value> convert(Value value, Type to) {
  if (to == Type::Float) return static_cast<FLOAT>(value);
  const Value whole = std::trunc(value) + 0.0;
  if (whole >= std::numeric_limits<INDEX>::min() && whole <= std::numeric_limits<INDEX>::max()) return whole;
  return std::nullopt;
}

std::string Symbol::signature() const {
  const std::string start = name_of(type) + (" " + name);
  if (parameter) return start + "(" + name_of(*parameter) + ")";
  return count == 0 ? start : start + "[" + std::to_string(count) + "]";
}

Value Symbol::get(std::size_t index) const {
  if (getter) return getter();
  if (is_extern) return own[index];
  if (type == Type::Float) return static_cast<const FLOAT *>(address)[index];
  return static_cast<const INDEX *>(address)[index];
}

Value Symbol::call(Value argument) const {
  if (type == Type::Index) return call_with<INDEX>(address, *parameter, argument);
  if (type == Type::Float) return call_with<FLOAT>(address, *parameter, argument);
  call_with<void>(address, *parameter, argument);
  return 0;
}

std::function<void()> SymbolTable::unbind(const std::function<bool(const void *)> &is_old) {
  std::function<void()> undo = [this, before = *this] { *this = before; };
  for (auto &[name, symbol] : *this) {
    if (!symbol.is_persistent || symbol.is_function() || !is_old(symbol.address)) continue;
    for (std::size_t index = 0; index < symbol.size(); ++index) symbol.own.push_back(symbol.get(index));
    symbol.is_extern = true;
    symbol.address = nullptr;
  }
  std::erase_if(*this, [&](const value_type &entry) { return is_old(entry.second.address); });
  for (auto &[name, symbol] : *this)
    for (std::string *function : {&symbol.pre, &symbol.post})
      if (!contains(*function)) function->clear();
  return undo;
}

std::string SymbolTable::set(Symbol &symbol, std::size_t index, Value value) {
  if (symbol.setter) {
    const char *reason = symbol.setter(value);
    return reason == nullptr ? "" : symbol.name + " " + reason;
  }
  if (symbol.is_extern) {
    symbol.own[index] = value;
    return {};
  }
  if (!symbol.pre.empty() &&
      reinterpret_cast<BOOL (*)(void *)>(at(symbol.pre).address)(symbol.address) == FALSE)
    return symbol.name + " cannot be changed now; " + symbol.pre + " refuses";
  if (symbol.type == Type::Float)
    static_cast<FLOAT *>(symbol.address)[index] = static_cast<FLOAT>(value);
  else
    static_cast<INDEX *>(symbol.address)[index] = static_cast<INDEX>(value);
  if (!symbol.post.empty()) reinterpret_cast<void (*)(void *)>(at(symbol.post).address)(symbol.address);
  return {};
}

std::string SymbolTable::suggest(std::string_view name) const {
  std::vector<std::string_view> names;
  for (const auto &[known, symbol] : *this)
    if (symbol.is_user) names.emplace_back(known);
  return es::detail::did_you_mean(name, names);
}

} // namespace es::shell::detail
