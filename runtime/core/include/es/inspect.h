// "Why is this entity stuck?"
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

class CEntity;

namespace es {

struct FrameInfo {
  /// `CDoor::Open`.
  std::string procedure;
  std::string file;
  std::uint32_t line = 0;
  /// Such as "wait for EBegin, ETrigger". Empty if the frame is not in a wait.
  std::string awaits;
  /// The kept locals that are in scope, as names and values.
  std::vector<std::pair<std::string, std::string>> locals;
};

/// The frames of the first strand, newest first. Empty for an entity without a stack.
std::vector<FrameInfo> stack_of(const CEntity &entity);

/// A strand, with those that it has started.
struct StrandInfo {
  enum class Kind : std::uint8_t {
    First,
    Arm,
    Branch,
    Awaited, ///< another entity awaits it
  };

  Kind kind = Kind::First;
  /// Newest first.
  std::vector<FrameInfo> frames;
  /// The tick in which its timer fires.
  std::optional<std::int64_t> timer;
  const CEntity *awaiter = nullptr;
  /// In the order they were started.
  std::vector<StrandInfo> children;
};

/// The entity's first strand, and so the tree of all.
StrandInfo strands_of(const CEntity &entity);

/// The tick in which the timer of the entity's first strand fires, if it is set.
std::optional<std::int64_t> timer_of(const CEntity &entity);

/// `CDoor #3`, with the entity's name after it if it has one.
std::string title_of(const CEntity &entity);

/// All of the above, as lines of text.
std::string describe(const CEntity &entity);

} // namespace es
