#pragma once

#include "graph/ids.h"
#include "syntax/tree.h"

#include <set>
#include <string>
#include <vector>

/// What the walk over a procedure learns about its names, beyond what the graph keeps.
namespace ecc::graph {

/// What the spelling of a type tells. It only chooses among ways to compile a local that the C++ build
/// checks.
enum class TypeHint : std::uint8_t {
  Number, ///< or an enum
  Pointer,
  Reference,
  PlainValue, ///< a string, a vector or the like
  OtherValue, ///< an event or a property type that may refer to an entity or an asset
  Unknown,
};

/// Counts the uses and declarations of a procedure in the order that they are compiled.
using Moment = std::uint32_t;

struct LocalUsage {
  TypeHint hint = TypeHint::Unknown;
  bool isConst = false;
  bool isArray = false;
  bool isType = false;
  /// It is a number that has the same value whenever it is read.
  bool isFixed = false;
  /// Generated code cannot name it: only some builds declare it, or the preprocessor numbers its name.
  bool isNameless = false;
  /// It is a reference to a type that may be a guard, and its initialiser may be a temporary, which then
  /// lasts as long as the reference.
  bool mayHoldTemporary = false;
  /// The class that it is of is known to have a destructor.
  bool hasDestructor = false;
  /// Why the form of its declaration keeps it out of the frame, or nothing.
  std::string_view obstacle;

  /// The first use outside the local's own block, and the first of those that every build compiles.
  TokenIndex foreignUse = kNoToken;
  TokenIndex certainForeignUse = kNoToken;
  Moment lastUse = 0;
  bool inLambda = false;
  bool inDecltype = false;
  /// Something may be left pointing to it.
  bool mayEscape = false;
  /// Where an `&` first takes its address.
  TokenIndex addressed = kNoToken;
  /// Where its address evidently goes to something that lasts.
  TokenIndex stored = kNoToken;
  TokenIndex useInOwnInitializer = kNoToken;
  bool mayEscapeInOwnInitializer = false;

  /// A block starts while the local is in scope.
  bool outlivesBlock = false;
  /// The first case label that control can take past its declaration, with the switch.
  Moment firstLabel = 0;
  const syntax::Statement *labelsOf = nullptr;
  bool inBlockOfSwitch = false;
  /// The local that its block declared before it and that is still in scope, or `kNone`.
  LocalId previous = kNone;
};

struct DeclarationUsage {
  /// The other locals that it names.
  std::vector<LocalId> dependencies;
  Moment moment = 0;
  /// As `LocalUsage::previous`.
  LocalId previous = kNone;
  /// Its statement, if a block could end before that.
  const syntax::Statement *cutBefore = nullptr;
  /// It has the same effect whenever it runs.
  bool isTimeless = true;
  bool definesType = false;
  /// A second copy of its text would differ: it holds a static of a class or a lambda, or `__COUNTER__`.
  bool isUnique = false;
  /// A macro makes it more than one statement, or its names depend on the build.
  bool isMixed = false;
};

/// Both lists run parallel to those of the procedure.
struct NameUsage {
  std::vector<LocalUsage> locals;
  std::vector<DeclarationUsage> declarations;
  /// Names that meant no local somewhere in the procedure.
  std::set<std::string, std::less<>> freeNames;
  /// Each `goto`, and its label.
  std::vector<std::pair<TokenIndex, TokenIndex>> gotos;
};

} // namespace ecc::graph
