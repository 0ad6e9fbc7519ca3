#include <es/shell.h>

#include "statements.h"
#include <es/shared/files.h>
#include <es/shared/text.h>

#include <es/shared/paths.h>
#include <es/system.h>
#include <es/world.h>

#include <utility>

using namespace es::shell;
using namespace es::shell::detail;
using es::detail::formatted;

namespace {

Problem located(const Refusal &refusal, std::string_view text) {
  const std::string_view before = text.substr(0, refusal.offset);
  return {static_cast<int>(std::ranges::count(before, '\n')) + 1,
          static_cast<int>(before.size() - (before.rfind('\n') + 1)) + 1, refusal.cause};
}

/// Why the C++ side is not what the declaration says, or null.
const char *misfit(const Symbol &symbol, const Binding &binding) {
  if (binding.address == nullptr) return "the address is null";
  if (symbol.is_extern) return "'extern' is for symbols that a statement declares";
  if (binding.is_const && !symbol.is_const) return "the C++ variable is const, and the symbol is not";
  if (!binding.type) return nullptr;
  if (binding.parameter.has_value() != symbol.is_function())
    return "one is a function and the other a variable";
  if (binding.type != symbol.type ||
      (binding.parameter != symbol.parameter && binding.parameter != Type::Address))
    return "the C++ type is another";
  return binding.count != 0 && binding.count < symbol.count ? "the C++ array is shorter" : nullptr;
}

Symbol &variable(SymbolTable &symbols, const CTString &name) {
  const auto found = symbols.find(name.view());
  if (found == symbols.end()) FatalError("there is no symbol '%s'%s", name, symbols.suggest(name.view()));
  if (found->second.is_function() || found->second.count != 0)
    FatalError("%s is no plain variable", found->second.signature());
  return found->second;
}

BOOL set_variable(SymbolTable &symbols, const CTString &name, Value value) {
  Symbol &symbol = variable(symbols, name);
  const std::optional<Value> fitting = convert(value, symbol.type);
  return static_cast<BOOL>(!symbol.is_const && fitting && symbols.set(symbol, 0, *fitting).empty());
}

void add_setting(SymbolTable &symbols, const char *name, std::function<Value()> getter,
                 std::function<const char *(Value)> setter) {
  Symbol &symbol = symbols[name];
  symbol.name = name;
  symbol.type = Type::Index;
  symbol.is_user = symbol.is_persistent = true;
  symbol.getter = std::move(getter);
  symbol.setter = std::move(setter);
}

const char *set_policy(Value policy) {
  if (policy < PRECACHE_NONE || policy > PRECACHE_PARANOIA)
    return "is 0 (none), 1 (smart), 2 (all) or 3 (paranoia)";
  es::set_precache_policy(es::running_world(), static_cast<es::PrecachePolicy>(static_cast<INDEX>(policy)));
  return nullptr;
}

void list_symbols() { _pShell->ListSymbols(); }

} // namespace

std::string Problem::message() const {
  return (line == 1 ? "" : formatted("line %d, ", line)) + formatted("column %d: ", column) + cause;
}

PrecachePolicyVariable::operator INDEX() const {
  return static_cast<INDEX>(es::precache_policy(es::running_world()));
}

// NOLINTNEXTLINE(misc-unconventional-assign-operator)
void PrecachePolicyVariable::operator=(INDEX policy) const {
  if (const char *reason = set_policy(policy)) FatalError("gam_iPrecachePolicy %s", reason);
}

CShell::CShell() : symbols_(std::make_unique<SymbolTable>()) {
  add_setting(*symbols_, "gam_iPrecachePolicy", [] { return INDEX{gam_iPrecachePolicy}; }, set_policy);
  add_setting(
      *symbols_, "con_bNoWarnings", [] { return BOOL{con_bNoWarnings}; },
      [](Value value) {
        con_bNoWarnings = static_cast<BOOL>(value);
        return nullptr;
      });
  DeclareSymbol("user void ListSymbols(void);", list_symbols);
}

CShell::~CShell() = default;

void CShell::declare(std::string_view declaration, const Binding &binding) {
  const auto refuse = [&](const std::string &cause) {
    FatalError("DeclareSymbol(\"%s\"): %s", std::string(declaration), cause);
  };
  Symbol symbol;
  try {
    symbol = parse_declaration(declaration, *symbols_);
  } catch (const Refusal &refusal) {
    refuse(located(refusal, declaration).message());
  }
  if (const char *reason = misfit(symbol, binding)) refuse(reason);
  symbol.address = binding.address;
  symbol.bound_parameter = binding.parameter;

  Symbol &slot = (*symbols_)[symbol.name];
  if (slot.getter) refuse("this symbol is built in");
  if (!slot.name.empty() && !slot.is_extern &&
      (!slot.has_type_of(symbol) ||
       (binding.parameter && slot.bound_parameter.value_or(*binding.parameter) != binding.parameter)))
    refuse("it is declared already, as " + slot.signature());
  if (!symbol.bound_parameter) symbol.bound_parameter = slot.bound_parameter;
  // What a file of persistent symbols has left for it, which may be from a version with another type or
  // length.
  const std::vector<Value> waiting = std::exchange(slot, std::move(symbol)).own;
  if (slot.is_function() || slot.is_const) return;
  for (std::size_t index = 0; index < std::min(waiting.size(), slot.size()); ++index)
    if (const std::optional<Value> value = convert(waiting[index], slot.type))
      symbols_->set(slot, index, *value);
}

std::optional<Problem> CShell::Run(std::string_view statements) {
  try {
    run_statements(statements, *symbols_);
    return std::nullopt;
  } catch (const Refusal &refusal) {
    return located(refusal, statements);
  }
}

BOOL CShell::Execute(const CTString &statements) {
  // A function that a statement calls may change the string.
  const std::optional<Problem> problem = Run(std::string(statements.view()));
  if (problem) CPrintF("%s\n", problem->message());
  return static_cast<BOOL>(!problem);
}

FLOAT CShell::GetFLOAT(const CTString &name) const {
  return static_cast<FLOAT>(variable(*symbols_, name).get(0));
}

INDEX CShell::GetINDEX(const CTString &name) const {
  const std::optional<Value> value = convert(variable(*symbols_, name).get(0), Type::Index);
  if (!value) FatalError("%s does not fit in an INDEX", name);
  return static_cast<INDEX>(*value);
}

BOOL CShell::SetFLOAT(const CTString &name, FLOAT value) { return set_variable(*symbols_, name, value); }

BOOL CShell::SetINDEX(const CTString &name, INDEX value) { return set_variable(*symbols_, name, value); }

std::vector<std::string> CShell::Complete(std::string_view prefix) const {
  std::vector<std::string> names;
  for (const auto &[name, symbol] : *symbols_)
    if (symbol.is_user && es::detail::equal_ignoring_case(name.substr(0, prefix.size()), prefix))
      names.push_back(name);
  return names;
}

void CShell::ListSymbols(std::string_view prefix) const {
  for (const std::string &name : Complete(prefix)) {
    const Symbol &symbol = symbols_->at(name);
    std::string line = formatted("%s%s%s", symbol.is_const ? "const " : "",
                                 symbol.is_persistent ? "persistent " : "", symbol.signature());
    for (std::size_t index = 0; index < symbol.size() && !symbol.is_function(); ++index)
      line += (index == 0 ? " = " : ", ") + print(symbol.type, symbol.get(index));
    CPrintF("%s\n", line);
  }
}

void CShell::StorePersistentSymbols(const std::string &path) const {
  std::string text;
  for (const auto &[name, symbol] : *symbols_) {
    if (!symbol.is_persistent || symbol.is_function() || symbol.is_const) continue;
    text += formatted("persistent extern %s%s", symbol.is_user ? "user " : "", symbol.signature());
    for (std::size_t index = 0; index < symbol.size(); ++index)
      text += (symbol.count == 0 ? "" : formatted(";\n%s[%zu]", name, index)) + " = " +
              print(symbol.type, symbol.get(index));
    text += ";\n";
  }
  try {
    es::detail::replace_file(path, text + symbols_->refused_lines);
  } catch (const es::Error &error) {
    throw es::Error(path + ": cannot write the persistent symbols: " + error.what());
  }
}

std::vector<std::string> CShell::LoadPersistentSymbols(const std::string &path) {
  std::error_code error_code;
  if (!std::filesystem::exists(es::detail::to_path(path), error_code) && !error_code) return {};
  std::string text;
  try {
    constexpr std::uint64_t kLargestFile = 64 << 20;
    text = es::detail::plain_text(es::detail::read_whole_file(path, kLargestFile));
  } catch (const es::Error &error) {
    throw es::Error(path + ": cannot read the persistent symbols: " + error.what());
  }
  std::vector<std::string> messages;
  symbols_->refused_lines.clear();
  for (std::size_t start = 0, line = 1; start < text.size(); ++line) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string statements = text.substr(start, end - start);
    if (const std::optional<Problem> problem = Run(statements)) {
      messages.push_back(formatted("%s:%zu:%d: %s", path, line, problem->column, problem->cause));
      symbols_->refused_lines += statements + '\n';
    }
    start = end + 1;
  }
  return messages;
}
