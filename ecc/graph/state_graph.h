#pragma once

#include "model/module.h"
#include "syntax/cpp_declaration.h"

#include <cstdint>
#include <string>
#include <vector>

/// The state graph: each procedure as blocks of C++ text joined by gotos and waits, with the classic numbers.
///
/// Note "Blocks". A procedure becomes one C++ function that is entered at a state. C++ forbids jumping past
/// an initialisation, so the body is cut into blocks, each a pair of braces that is only ever entered at its
/// top. A block starts at the procedure's entry, at each wait, after each wait, and wherever control can
/// arrive from a block other than the one it left from. Control flow inside a block is plain C++, so a local
/// lives there as usual. A local that is used outside its block must be kept in the frame.
namespace ecc::graph {

using BlockId = std::uint32_t;
using LabelId = std::uint32_t;
using LocalId = std::uint32_t;
using DeclarationId = std::uint32_t;
using WaitId = std::uint32_t;
using StateId = std::uint32_t;
inline constexpr std::uint32_t kNone = ~std::uint32_t{0};

/// The number of every `Main`.
inline constexpr std::uint32_t kMainStateNumber = 1;

enum class OpKind : std::uint8_t {
  Code,     ///< `range`, copied
  Evaluate, ///< `range` and a semicolon
  Open,     ///< `{`
  Close,    ///< `}`
  If,       ///< `if (range) {`
  Switch,   ///< `switch (range) {`
  Label,    ///< label `index`, inside a block
  Goto, ///< label `index`, after releasing `released`; replaces `statement` if that is set. `kNone` in dead
        ///< code.
  LoopTurn,    ///< counts against the budget for `statement`
  Declare,     ///< declaration `index`, whose names may outlive the block; `range` is its text
  BindEvent,   ///< local `index` names the event being offered
  EnterWait,   ///< wait `index`
  Await,       ///< all of the waiting state of wait `index`, unless that has handlers
  Handlers,    ///< opens the switch over the handlers of wait `index`
  Handler,     ///< opens the case for `statement`
  EndHandler,  ///< `index` is 1 if control can get here
  EndHandlers, ///< `statement` is the wait
  Action,  ///< `statement` is a return, jump, call, stop, resume, pass or a handler's break; `index` is its
           ///< wait, if any
  FallOff, ///< the end of the procedure
};

struct Op {
  OpKind kind = OpKind::Code;
  std::uint32_t index = kNone;
  TokenRange range{};
  const syntax::Statement *statement = nullptr;
  /// Locals whose scope the goto leaves. Only kept ones need anything done.
  std::vector<LocalId> released{};
};

struct Label {
  std::string name;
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
  /// Kept locals of other blocks that are used here.
  std::vector<LocalId> bindings;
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
  AfterSwitch
};

struct State {
  StateKind kind = StateKind::Entry;
  std::uint32_t number = 0;
  LabelId label = kNone;
  /// Null for the entry.
  const syntax::Statement *statement = nullptr;
  /// The first token that runs in this state, which decides what is in scope.
  TokenIndex position = 0;
};

struct Wait {
  const syntax::Statement *statement = nullptr;
  StateId waiting = kNone;
  StateId after = kNone;
};

struct Local {
  std::string_view name;
  /// Where it is declared. For the unnamed event `e`, the procedure's name or the handler.
  TokenIndex token = kNoToken;
  TokenIndex scopeEnd = kNoToken;
  BlockId block = kNone;
  /// `kNone` for an event variable and in scopes without a wait.
  DeclarationId declaration = kNone;
  syntax::Declarator declarator;
  std::string type;
  bool isConst = false;
  bool isEvent = false;
  bool used = false;
  /// Its scope declares the same name again.
  bool redeclared = false;
  /// Lives in the frame.
  bool kept = false;
  /// Holds something to let go of at the end of its scope.
  bool needsRelease = false;
  /// Under --permissive: later blocks see the member or global of the same name.
  bool rebinds = false;
  /// The local constants that the size of a kept array is made of, in source order.
  std::vector<DeclarationId> sizeConstants;
};

/// How later blocks get to see a declaration that needs no frame.
enum class Visibility : std::uint8_t {
  OwnBlock,
  Repeated, ///< said again between the blocks
  Hoisted,  ///< moved to the top of the function
  /// A static whose storage is hoisted and whose initialiser stays, to run once where it is written.
  HoistedStorage,
};

struct Declaration {
  syntax::Declaration syntax;
  /// One for each declarator, then one for each other name.
  std::vector<LocalId> locals;
  Visibility visibility = Visibility::OwnBlock;
};

/// What stands between the blocks, so that each sees the names that are in scope where it starts.
struct LayoutItem {
  enum class Kind : std::uint8_t {
    Open,
    Close,
    Block,
    Hide,   ///< make local `index` unusable, so that its name cannot mean something else
    Repeat, ///< declaration `index`, if later blocks need it
  };

  Kind kind = Kind::Open;
  std::uint32_t index = kNone;
};

/// A jump, call, autocall or return, with the event that it carries as far as the text tells.
struct Transfer {
  const syntax::Statement *statement = nullptr;
  /// Empty if unknown.
  std::string eventType;
};

/// A state of some procedure in the same class.
struct StateRef {
  std::uint32_t procedure = kNone;
  StateId state = kNone;
};

struct Procedure {
  const model::Procedure *declaration = nullptr;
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

  bool hasKeptLocals() const {
    return std::any_of(locals.begin(), locals.end(), [](const Local &local) { return local.kept; });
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
