// The shell and the console buffer, as scripts see them. Link ecc::shell; docs/shell.md has the language.
#pragma once

#include <es/script.h>

#include <memory>
#include <optional>
#include <vector>

namespace es::shell {

/// Why a statement was refused.
struct Problem {
  /// Both count from 1, the column in bytes.
  int line = 1;
  int column = 1;
  std::string cause;

  /// `column 7: the cause`, with the line in front if it is not the first.
  std::string message() const;
};

namespace detail {

class SymbolTable;

enum class Type : std::uint8_t {
  Void,
  Index,
  Float,
  Address, ///< the parameter of a pre or post function
};

/// A C++ variable or function, and as much as is known of its type.
struct Binding {
  void *address = nullptr;
  /// Nothing for a `void *`, whose declaration is taken on trust.
  std::optional<Type> type{};
  /// Nothing for a variable.
  std::optional<Type> parameter{};
  /// 0 where the pointer does not tell.
  std::size_t count = 0;
  bool is_const = false;
};

template <class T> constexpr Type type_of() {
  static_assert(std::is_same_v<T, INDEX> || std::is_same_v<T, FLOAT> || std::is_void_v<T> ||
                    std::is_same_v<T, void *>,
                "the shell knows only FLOAT, INDEX and void");
  if (std::is_same_v<T, void *>) return Type::Address;
  return std::is_void_v<T> ? Type::Void : std::is_same_v<T, INDEX> ? Type::Index : Type::Float;
}

template <class T> Binding bind(T *variable) {
  using Element = std::remove_cv_t<std::remove_extent_t<T>>;
  Binding binding{const_cast<void *>(static_cast<const void *>(variable))};
  if (!std::is_void_v<Element>) binding.type = type_of<Element>();
  binding.count = std::extent_v<T>;
  binding.is_const = std::is_const_v<T>;
  return binding;
}
template <class R> Binding bind(R (*function)()) {
  return {reinterpret_cast<void *>(function), type_of<R>(), Type::Void};
}
template <class R, class P> Binding bind(R (*function)(P)) {
  return {reinterpret_cast<void *>(function), type_of<R>(), type_of<P>()};
}

} // namespace detail
} // namespace es::shell

/// The symbols of one world. They outlast a load, and are no part of a save.
class CShell {
public:
  CShell();
  CShell(const CShell &) = delete;
  CShell &operator=(const CShell &) = delete;
  ~CShell();

  /// Binds a declaration such as "persistent user FLOAT plr_fSpeed;" to a variable, an array or a function,
  /// which must outlive the world. Declaring a name again binds it anew. A declaration that is malformed, or
  /// does not fit the C++ type, is an error.
  template <class T> void DeclareSymbol(const CTString &declaration, T &&target) {
    if constexpr (std::is_array_v<std::remove_reference_t<T>>)
      declare(declaration.view(), es::shell::detail::bind(&target));
    else
      declare(declaration.view(), es::shell::detail::bind(target));
  }

  /// Runs statements, and prints the value of each that is only an expression. A problem is printed too, and
  /// gives FALSE.
  BOOL Execute(const CTString &statements);
  /// The same, but the problem is returned and not printed.
  std::optional<es::shell::Problem> Run(std::string_view statements);

  /// The name must be that of a variable that is no array. Setting goes through its pre and post functions,
  /// and returns FALSE if it is const or the first refuses.
  FLOAT GetFLOAT(const CTString &name) const;
  INDEX GetINDEX(const CTString &name) const;
  BOOL SetFLOAT(const CTString &name, FLOAT value);
  BOOL SetINDEX(const CTString &name, INDEX value);

  /// The names of the `user` symbols that start with the prefix, whatever its case, in order.
  std::vector<std::string> Complete(std::string_view prefix) const;
  /// Prints the declarations and values of those.
  void ListSymbols(std::string_view prefix = {}) const;

  /// Writes the file whole or not at all. Throws `es::Error` if it cannot.
  void StorePersistentSymbols(const std::string &path) const;
  /// A missing file is no error. Each line that is refused gives a message with its place, and the others
  /// still count; `StorePersistentSymbols` writes it out again, to be mended. A value for a symbol that is
  /// not declared yet is kept until it is.
  std::vector<std::string> LoadPersistentSymbols(const std::string &path);

private:
  friend class es::shell::detail::SymbolTable;

  void declare(std::string_view declaration, const es::shell::detail::Binding &binding);

  std::unique_ptr<es::shell::detail::SymbolTable> symbols_;
};

namespace es::shell {

/// The world's shell. The console buffer records from the first call on. A host calls the shell's functions
/// inside `World::enter`.
CShell &of(CWorld &world);

namespace detail {

struct ShellPointer {
  CShell *operator->() const;
};

struct PrecachePolicyVariable {
  using es_value_type = INDEX;
  operator INDEX() const;
  void operator=(INDEX policy) const; // NOLINT(misc-unconventional-assign-operator)
};

} // namespace detail
} // namespace es::shell

inline namespace es_library {

inline constexpr es::shell::detail::ShellPointer _pShell;

inline constexpr INDEX PRECACHE_NONE = 0, PRECACHE_SMART = 1, PRECACHE_ALL = 2, PRECACHE_PARANOIA = 3;
inline constexpr es::shell::detail::PrecachePolicyVariable gam_iPrecachePolicy;

/// The last 512 lines that were printed, each with its line end, and then any line that has none yet.
CTString CON_GetBuffer();
/// 0 is the newest whole line. It has no line end, and is empty past the oldest.
CTString CON_GetLastLine(INDEX back);
/// How many whole lines were begun after a time of the world's clock.
INDEX CON_NumberOfLinesAfter(TIME time);

} // namespace es_library
