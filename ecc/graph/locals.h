#pragma once

#include "graph/ids.h"
#include "syntax/cpp_declaration.h"

#include <optional>
#include <string>
#include <vector>

/// The names that a procedure declares. See the note "Blocks" in state_graph.h.
namespace ecc::graph {

using Lifetime = syntax::Declaration::Kind;

/// Where a variable or an event is.
enum class Storage : std::uint8_t {
  Block, ///< a plain C++ local, which ends with its block
  Kept,  ///< in the frame, and saved
  /// No later block names it, but a pointer may lead to it. It moves to the frame if C++ finds it to be plain
  /// data.
  Unsaved,
};

/// What the name of a local in the frame is declared as. The first is right for `decltype`; the others are
/// references, for what that one cannot do.
enum class BindingForm : std::uint8_t {
  Exact,
  Captured, ///< a lambda names it
  Constant, ///< its value is a constant expression if its initialiser is one
};

struct Local {
  std::string name;
  /// Where it is declared. For the unnamed event `e`, the procedure's name or the handler.
  TokenIndex token = kNoToken;
  TokenIndex scopeEnd = kNoToken;
  BlockId block = kNone;
  /// One for each branch of an `#if` that declares it. There is none for an event, or in a scope without a
  /// wait.
  std::vector<DeclarationId> declarations;
  /// As written. It is empty if a macro declares the name.
  syntax::Declarator declarator;
  /// For the schema, and for an event. The C++ compiler works out the real type.
  std::string type;
  Lifetime lifetime = Lifetime::Automatic;
  Storage storage = Storage::Block;
  BindingForm form = BindingForm::Exact;
  bool isEvent = false;
  /// ecc made it up, and keeps it for as long as it is in scope.
  bool isHidden = false;
  bool isType = false;
  /// It exists only in builds that compile one of its declarations.
  bool isConditional = false;
  bool used = false;
  /// Its scope declares the same name again.
  bool redeclared = false;
  /// Under --permissive: later blocks see the member or global of the same name.
  bool rebinds = false;
  /// The C++ build must check that a save can hold its type.
  bool checksType = false;
  /// The C++ build must warn if it has a destructor, which runs at the wait.
  bool checksDestructor = false;
  /// An `&` takes its address here, and the C++ build must warn if the type does not let it last.
  TokenIndex checkedAddress = kNoToken;
  /// For a reference, both checks are of this expression, which may be a temporary.
  TokenRange referent;
};

/// How later blocks get to see a declaration that needs no frame.
enum class Visibility : std::uint8_t {
  OwnBlock,
  /// It stands between two blocks, in the scope that it was written in. The rest are for where a local is in
  /// the way of that.
  InScope,
  Repeated, ///< said again between the blocks
  Hoisted,  ///< moved to the top of the function
  /// A static whose storage is hoisted and whose initialiser stays, to run once where it is written.
  HoistedStorage,
};

struct Declaration {
  struct Name {
    LocalId local = kNone;
    bool hasInitializer = false;
  };

  /// A whole statement, or a part of a header.
  TokenRange text;
  /// The parts of the text, unless a macro or an `#if` hides them. Its declarators are the first of `names`.
  std::optional<syntax::Declaration> written;
  std::vector<Name> names;
  Lifetime lifetime = Lifetime::Automatic;
  /// A constant that has to be made `static` for a jump to pass it.
  bool isAutomaticConstant = false;
  /// Such a constant is also made `static` if a pointer to it may outlast its block.
  bool isPointedTo = false;
  bool isConditional = false;
  /// A block starts while its names are in scope.
  bool outlivesBlock = false;
  Visibility visibility = Visibility::OwnBlock;
};

/// A kept local or an event that a block takes over from an earlier one.
struct Binding {
  LocalId local = kNone;
  /// Conditional locals of the same name, which come first where they exist.
  std::vector<LocalId> unlessDeclared;
};

} // namespace ecc::graph
