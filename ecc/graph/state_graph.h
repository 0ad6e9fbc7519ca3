#pragma once

#include "graph/locals.h"
#include "graph/ops.h"
#include "model/module.h"

#include <cstdint>
#include <set>
#include <string>
#include <vector>

/// The state graph: each procedure as blocks of C++ text joined by gotos and waits, with the classic numbers.
///
/// Note "Blocks". A procedure becomes one C++ function that is entered at a state. C++ forbids jumping past
/// an initialisation, so the body is cut into blocks, each a pair of braces that is only ever entered at its
/// top. A block starts at the procedure's entry, at each wait, after each wait, and wherever control can
/// arrive from a block other than the one it left from. Control flow inside a block is plain C++, so a local
/// lives there as usual. A local that is used outside its block must be kept in the frame.
///
/// Between the blocks stand the braces of the scopes that they are in. A jump may pass a static, a type or an
/// alias, so such a declaration stands there too, in a block without braces. Each other name is declared
/// there as unusable, so that a use which ecc has missed fails the build and cannot come to mean something
/// else.
namespace ecc::graph {

/// The number of every `Main`.
inline constexpr std::uint32_t kMainStateNumber = 1;

struct Label {
  std::string name;
  /// The first token of the statement that it belongs to.
  TokenIndex anchor = kNoToken;
  BlockId block = kNone;
  /// The label is the top of its block, so that other blocks can go to it.
  bool startsBlock = false;
  /// Something goes to it.
  bool used = false;
};

struct Block {
  LabelId label = kNone;
  /// Where the frame rests if control ends here without a wait.
  StateId restState = 0;
  /// It has no braces, and holds one declaration for the blocks after it.
  bool isBare = false;
  /// The latest bare block with a static that is in scope here, or `kNone`. Resuming leads through it, since
  /// a process that has loaded a save has not initialised the static yet.
  BlockId latestStatic = kNone;
  /// How many arms and branches are around it.
  std::uint32_t depth = 0;
  TokenIndex floor = kNoToken;
  std::vector<Binding> bindings;
  std::vector<Op> ops;
};

enum class StateKind : std::uint8_t {
  Entry,
  Waiting,
  AfterWait,
  AfterIf,
  Else,
  LoopTop,
  AfterLoop,
  AfterSwitch,
  /// Where an arm or a branch starts. No frame rests here or in the next kind.
  StrandStart,
  Step,
};

/// A `defer` or a `branch`.
struct Cleanup {
  CleanupId outer = kNone;
  StateId body = kNone;
  bool isBranch = false;
};

/// Where code lies among the strands and defers of its procedure.
struct Place {
  std::uint32_t depth = 0;
  /// Where the innermost arm or branch starts.
  TokenIndex floor = kNoToken;
  bool inBranch = false;
  /// The newest that its frame has pending.
  CleanupId cleanup = kNone;
};

struct State {
  StateKind kind = StateKind::Entry;
  std::uint32_t number = 0;
  LabelId label = kNone;
  /// Null for the entry.
  const syntax::Statement *statement = nullptr;
  /// The first token that runs in this state, which decides what is in scope.
  TokenIndex position = 0;
  Place place{};
  /// For an await of another entity, the local that gets the result.
  LocalId result = kNone;
  /// On se1, the numbers of other shipped states that `[[was]]` leads here.
  std::vector<std::uint32_t> formerNumbers{};
};

struct Wait {
  const syntax::Statement *statement = nullptr;
  StateId waiting = kNone;
  StateId after = kNone;
};

/// What stands between the blocks, so that each sees the names that are in scope where it starts.
namespace layout {

struct Open {};
struct Close {};
struct Block {
  BlockId block;
};
/// Makes the name unusable.
struct Hide {
  LocalId local;
};
/// Says the declaration again if later blocks need that, and otherwise hides its names.
struct Repeat {
  DeclarationId declaration;
};

} // namespace layout

using LayoutItem = std::variant<layout::Open, layout::Close, layout::Block, layout::Hide, layout::Repeat>;

/// The procedure that a jump, a call or an overriding clause names.
struct Callee {
  std::string_view name;
  /// The class before `::`, or the one that holds a free procedure. Without one, an override takes the
  /// procedure's place.
  std::string qualifier;
  /// The class that declares it. Where its source is missing this is a guess, which C++ checks.
  std::string_view owner;
};

/// A jump, call, autocall or return, with the event that it carries as far as the text tells.
struct Transfer {
  const syntax::Statement *statement = nullptr;
  /// What the event's expression names, if anything. Whether that is an event is left to those who need to
  /// know, since the answer may take reading other files.
  std::string eventType;
  /// Absent for a return.
  std::optional<Callee> callee;
  /// It carries arguments or a result, and no event.
  bool isTyped = false;
};

/// A state of some procedure in the same class.
struct StateRef {
  std::uint32_t procedure = kNone;
  StateId state = kNone;
};

struct Procedure {
  const model::Procedure *declaration = nullptr;
  /// What its clause names, if it has one.
  std::optional<Callee> overridden;
  /// Under --permissive, a clause that cannot work is ignored.
  bool overrideWorks = false;
  /// In the order of their numbers. The entry comes first.
  std::vector<State> states;
  std::vector<Wait> waits;
  std::vector<Block> blocks;
  std::vector<Label> labels;
  std::vector<Local> locals;
  std::vector<Declaration> declarations;
  std::vector<LayoutItem> layout;
  std::vector<Transfer> transfers;
  /// Where each `stop` outside a handler leads under --permissive, if anywhere.
  std::map<const syntax::Statement *, StateRef> strayStops;
  bool canFallOff = false;
  std::vector<Cleanup> cleanups;
  /// It has a statement that starts strands, or a defer, or awaits another entity.
  bool hasStrands = false;
  /// The `Place::floor` of each arm and branch whose frame keeps a local, starts a strand or has a defer.
  std::set<TokenIndex> floorsWithLocals;

  bool hasFrame() const {
    return hasStrands ||
           std::ranges::any_of(locals, [](const Local &local) { return local.storage != Storage::Block; });
  }
  /// A state inside a block needs that block's locals, so nothing can rest in it or resume it.
  bool isEnterable(const State &state) const { return labels[state.label].startsBlock; }
};

/// The procedures of a class, in source order.
using ClassGraph = std::vector<Procedure>;

/// The classic name of a state's method: the procedure's own name, or `H0x012c0003_Blink_01`.
std::string methodName(const Procedure &procedure, StateId state);

/// For `--dump=states`.
std::string dump(const ClassGraph &graph, const Tokens &tokens);

} // namespace ecc::graph
