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

/// Newest first. Empty for an entity without a stack.
std::vector<FrameInfo> stack_of(const CEntity &entity);

/// The tick in which the entity's timer fires, if it is set.
std::optional<std::int64_t> timer_of(const CEntity &entity);

/// `CDoor #3`, with the entity's name after it if it has one.
std::string title_of(const CEntity &entity);

/// All of the above, as lines of text.
std::string describe(const CEntity &entity);

} // namespace es
