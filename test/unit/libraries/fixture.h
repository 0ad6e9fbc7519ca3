#pragma once

#include "../errors.h"
#include "track.h"

#include "Actor.h"
#include "Lift.h"
#include "library_test_scripts_entities.h"

#include <es/checksum.h>
#include <es/saves.h>

#include <utility>

inline constexpr ULONG kFlies = EPF_MOVABLE | EPF_NOACCELERATION;
inline constexpr ULONG kWalks = kFlies | EPF_TRANSLATEDBYGRAVITY | EPF_PUSHABLE | EPF_ONBLOCK_SLIDE;

/// A world that knows all the scripts, and records what they print.
class Stage : public es::Host {
public:
  void print(std::string_view text) override { output_ += text; }
  void warn(std::string_view text) override { output_ += text; }

  /// Returns what was printed since the last call.
  std::string run(int ticks = 0) {
    while (ticks-- > 0) world.tick();
    return std::exchange(output_, {});
  }

  /// One unit wide and two high, with its feet at `place`.
  CActor &actor(const FLOAT3D &place, ULONG flags, const FLOAT3D &desired = {}) {
    auto &entity = *world.create<CActor>({place, {}});
    entity.Initialize();
    entity.SetPhysicsFlags(flags);
    entity.SetDesiredTranslation(desired);
    return entity;
  }

  CLift &lift(const FLOAT3D &low, const FLOAT3D &high, const FLOAT3D &desired = {}) {
    auto &entity = *world.create<CLift>();
    entity.Initialize();
    entity.SetCollisionBox({low, high});
    entity.SetDesiredTranslation(desired);
    return entity;
  }

  CWall &wall(const FLOAT3D &low, const FLOAT3D &high) { return add_wall(world, low, high); }
  CWall &floor() { return wall({-100, -1, -100}, {100, 0, 100}); }

private:
  std::string output_;

public:
  es::World world{library_test_scripts_entities, {.host = this}};
};

class OnStage : public testing::Test, public Stage {};

inline const FLOAT3D &place_of(const CEntity &entity) { return entity.GetPlacement().pl_PositionVector; }

inline testing::AssertionResult is_near(const FLOAT3D &actual, const FLOAT3D &expected,
                                        FLOAT tolerance = 0.003F) {
  if ((actual - expected).MaxNorm() <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is (" << actual(1) << ", " << actual(2) << ", " << actual(3)
                                     << ")";
}

#define EXPECT_AT(entity, ...) EXPECT_TRUE(is_near(place_of(entity), __VA_ARGS__))
