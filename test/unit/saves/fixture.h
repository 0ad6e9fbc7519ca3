#pragma once

#include "../errors.h"
#include "Keeper.h"

#include <es/saves.h>

#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <utility>

using Bytes = std::vector<std::byte>;

/// A world that knows CKeeper, and records what its scripts print.
class Stage : public es::Host {
public:
  explicit Stage(const es::EntityClass &type = CKeeper::es_class, es::WorldOptions options = {})
      : world((options.host = this, options)) {
    world.add(type);
  }

  void print(std::string_view text) override { output_ += text; }
  std::unique_ptr<es::Asset> load(es::ComponentKind kind, const std::string &path) override {
    return has_files ? Host::load(kind, path) : nullptr;
  }

  /// Returns what was printed since the last call.
  std::string run(int ticks) {
    while (ticks-- > 0) world.tick();
    return std::exchange(output_, {});
  }
  CKeeper &keeper(ULONG id) const { return static_cast<CKeeper &>(*world.find(id)); }

  /// Makes a world that fills every chunk. The saves in versions/ hold it.
  void populate() {
    for (int count = 0; count < 5; ++count) world.create<CKeeper>();
    CKeeper &first = keeper(1);
    first.m_iCount = -7;
    first.m_fSpeed = 2.5F;
    first.m_strText = CTString(std::string(300, 'x'));
    first.m_fnmFile = "Levels\\One.wld";
    first.m_penFriend = &keeper(3);
    first.m_vHome = FLOAT3D(1, 2, 3);
    first.m_ePhase = PHASE_BUSY;
    first.m_ullSerial = ~U64{0};
    first.m_dExact = 0.1;
    first.m_iCache = 9;
    first.m_strOwn = "own";
    first.m_penOwn = &keeper(2);
    first.SetHealth(80);
    first.SetFlags(ENF_ALIVE);
    first.SetPlacement({FLOAT3D(4, 5, 6), ANGLE3D(30, 0, 0)});
    keeper(2).m_penFriend = &first;
    keeper(5).SetParent(&first);
    keeper(2).SetParent(&first);
    keeper(2).Initialize();
    first.Initialize();
    keeper(3).Destroy();
    keeper(4).Destroy();
    run(3);
    first.Dress();
    EGift gift;
    gift.penFrom = &first;
    gift.strNote = "hello";
    gift.eDamage.fAmount = 12;
    keeper(2).SendEvent(gift);
  }

  bool has_files = true;

private:
  std::string output_;

public:
  /// Last, because its entities may print as it ends.
  es::World world;
};
