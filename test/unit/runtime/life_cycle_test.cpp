// Entities from creation to freeing: starting, copying, destroying, placement and damage.
#include "fixture.h"

#include "Plain.h"
#include "Walker.h"

#include <es/inspect.h>

namespace {

using LifeCycle = WorldFixture;

TEST_F(LifeCycle, CreationGivesDefaultsAndRisingIdsAndRunsNothing) {
  auto *first = world->create<CProbe>();
  CEntity *second = world->create("Walker");
  EXPECT_EQ(first->en_ulID, 1U);
  EXPECT_EQ(second->en_ulID, 2U);
  EXPECT_EQ(first->m_iValue, 7);
  EXPECT_EQ(first->m_ctStarts, 0);
  EXPECT_EQ(first->en_ctReferences, 1);
  EXPECT_EQ(world->entities(), (Entities{first, second}));
  EXPECT_EQ(world->find(2), second);
  EXPECT_EQ(world->find(0), nullptr);
  EXPECT_EQ(world->find(3), nullptr);
}

TEST_F(LifeCycle, IdsAreNotReused) {
  start()->Destroy();
  EXPECT_EQ(start()->en_ulID, 2U);
}

TEST_F(LifeCycle, OnlyAWorldMakesEntities) {
  EXPECT_TRUE(contains(error_of([] { const CProbe probe{}; }), "only a world can make an entity"));
}

TEST_F(LifeCycle, EventsDeliveredBeforeInitializationAreLost) {
  auto *probe = world->create<CProbe>();
  probe->SendEvent(note("lost"));
  world->drain();
  probe->SendEvent(note("still queued"));
  probe->Initialize();
  world->drain();
  EXPECT_EQ(printed(), "still queued;");
}

TEST_F(LifeCycle, InitializeCancelsTheTimerAndPrecachesAndKeepsProperties) {
  CProbe *probe = start();
  probe->m_iValue = 1;
  probe->SetTimerAfter(1);
  probe->Initialize();
  EXPECT_EQ(probe->m_ctStarts, 2);
  EXPECT_EQ(probe->m_ctPrecaches, 2);
  EXPECT_EQ(probe->m_ctEnds, 0);
  EXPECT_EQ(probe->m_iValue, 1);
  EXPECT_EQ(es::timer_of(*probe), std::nullopt);
}

TEST_F(LifeCycle, EndCancelsTheTimerAndKeepsTheStack) {
  CProbe *probe = start();
  probe->SetTimerAfter(0.05F);
  probe->End();
  probe->SendEvent(note("heard"));
  run(2);
  EXPECT_EQ(printed(), "heard;");
}

TEST_F(LifeCycle, ReinitializeEndsAndStartsWithoutPrecaching) {
  CProbe *probe = start();
  probe->Reinitialize();
  EXPECT_EQ(probe->m_ctEnds, 1);
  EXPECT_EQ(probe->m_ctStarts, 2);
  EXPECT_EQ(probe->m_ctPrecaches, 1);
}

TEST_F(LifeCycle, MainWithoutAStackGetsItsEventOrANewOne) {
  auto *plain = world->create<CPlain>();
  plain->Initialize(event_with(&ESetUp::iValue, 5));
  EXPECT_EQ(plain->m_iValue, 5);
  plain->Reinitialize();
  EXPECT_EQ(plain->m_iValue, 0);
}

TEST_F(LifeCycle, EachInitSetsItsRenderTypeAndOnlyModelsHaveAModelObject) {
  CProbe *probe = start();
  EXPECT_EQ(probe->GetRenderType(), CEntity::RT_NONE);
  for (const auto &[init, type] : {std::pair{&CEntity::InitAsVoid, CEntity::RT_VOID},
                                   {&CEntity::InitAsModel, CEntity::RT_MODEL},
                                   {&CEntity::InitAsEditorModel, CEntity::RT_EDITORMODEL},
                                   {&CEntity::InitAsBrush, CEntity::RT_BRUSH},
                                   {&CEntity::InitAsFieldBrush, CEntity::RT_FIELDBRUSH}}) {
    (probe->*init)();
    EXPECT_EQ(probe->GetRenderType(), type);
    EXPECT_EQ(probe->GetModelObject() != nullptr,
              type == CEntity::RT_MODEL || type == CEntity::RT_EDITORMODEL);
  }
}

TEST_F(LifeCycle, ScriptsCannotSetOrClearTheDeletedFlag) {
  const CEntityPointer probe = start();
  probe->SetFlags(ENF_ALIVE | ENF_HIDDEN | ENF_DELETED);
  EXPECT_EQ(probe->GetFlags(), ENF_ALIVE | ENF_HIDDEN);
  probe->Destroy();
  EXPECT_EQ(probe->GetFlags(), ENF_HIDDEN | ENF_DELETED);
  probe->SetFlags(0);
  EXPECT_EQ(probe->GetFlags(), ENF_DELETED);
}

TEST_F(LifeCycle, FeaturesAnswerFromProperties) {
  CProbe *probe = start();
  CEntity *plain = start<CPlain>();
  probe->m_strName = "Bob";
  probe->m_penTarget = plain;
  EXPECT_STREQ(probe->GetName(), "Bob");
  EXPECT_EQ(probe->GetTarget(), plain);
  EXPECT_TRUE(probe->IsTargetable());
  EXPECT_STREQ(plain->GetName(), "");
  EXPECT_FALSE(plain->IsTargetable());
}

using Destruction = WorldFixture;

TEST_F(Destruction, AnEntityLingersWithItsDefaultsWhileReferenced) {
  CProbe *probe = start();
  CEntityPointer held = probe;
  probe->m_iValue = 1;
  probe->m_onFree = [] { CPrintF("freed;"); };
  probe->SendEvent(note("dropped"));
  probe->Destroy();
  probe->Destroy();
  world->tick();
  EXPECT_EQ(probe->m_ctEnds, 1);
  EXPECT_EQ(probe->m_iValueAtEnd, 1);
  EXPECT_EQ(probe->m_iValue, 7);
  EXPECT_EQ(world->find(1), probe);
  EXPECT_TRUE(world->entities().empty());
  EXPECT_EQ(printed(), "");
  held = nullptr;
  EXPECT_EQ(printed(), "freed;");
  EXPECT_EQ(world->find(1), nullptr);
}

TEST_F(Destruction, AQueuedEventHoldsWhatItPointsToUntilTheDrainEnds) {
  CProbe *receiver = start();
  CProbe *subject = start();
  receiver->SendEvent(event_with(&ENote::penAbout, subject));
  subject->Destroy();
  EXPECT_NE(world->find(2), nullptr);
  world->drain();
  EXPECT_EQ(world->find(2), nullptr);
}

TEST_F(Destruction, CyclesThroughPropertiesAndKeptLocalsBreak) {
  auto *first = world->create<CWalker>();
  auto *second = world->create<CWalker>();
  first->m_penFriend = second;
  second->m_penFriend = first;
  first->Initialize();
  second->Initialize();
  ASSERT_EQ(first->en_ctReferences, 3);
  first->Destroy();
  second->Destroy();
  EXPECT_EQ(world->find(1), nullptr);
  EXPECT_EQ(world->find(2), nullptr);
}

TEST_F(Destruction, CyclesThroughPlainMembersGoWithTheWorld) {
  CProbe *first = start();
  CProbe *second = start();
  first->m_penHidden = second;
  second->m_penHidden = first;
  first->m_onFree = second->m_onFree = [] { CPrintF("freed;"); };
  world.reset();
  EXPECT_EQ(printed(), "freed;freed;");
}

TEST_F(Destruction, CodeGoesOnAfterItsOwnEntityIsDestroyed) {
  CProbe *probe = start();
  probe->m_iValue = 1;
  probe->SendEvent(running([probe] {
    probe->Destroy();
    probe->SetTimerAfter(0);
    CPrintF("value %d;", probe->m_iValue);
  }));
  probe->SendEvent(note("dropped"));
  run(2);
  EXPECT_EQ(printed(), "value 7;");
  EXPECT_EQ(world->find(1), nullptr);
  EXPECT_TRUE(world->idle());
}

TEST_F(Destruction, EverythingCanBeDestroyedFromEveryPlace) {
  const Action destroy_all = [this] {
    const Entities all = world->entities();
    for (const CEntityPointer &entity : std::vector<CEntityPointer>(all.begin(), all.end()))
      entity->Destroy();
  };
  const std::pair<const char *, std::function<void(CProbe &)>> places[]{
      {"queued event", [&](CProbe &probe) { probe.SendEvent(running(destroy_all)); }},
      {"direct event", [&](CProbe &probe) { probe.HandleEvent(running(destroy_all)); }},
      {"timer",
       [&](CProbe &probe) {
         probe.m_onTimer = destroy_all;
         probe.SetTimerAfter(0.05F);
       }},
      {"Main",
       [&](CProbe &probe) {
         probe.m_onStart = destroy_all;
         probe.Initialize();
       }},
      {"OnEnd",
       [&](CProbe &probe) {
         probe.m_onEnd = destroy_all;
         probe.Reinitialize();
       }},
      {"destructor", [&](CProbe &probe) {
         probe.m_onFree = destroy_all;
         probe.Destroy();
       }}};
  for (const auto &[place, trigger] : places) {
    SCOPED_TRACE(place);
    open({});
    CProbe *parent = start();
    CProbe *actor = start();
    parent->SetTimerAfter(0.05F);
    actor->SetParent(parent);
    actor->m_penTarget = parent;
    start<CWalker>()->SetParent(actor);
    trigger(*actor);
    run(3);
    for (ULONG id = 1; id <= 3; ++id) EXPECT_EQ(world->find(id), nullptr);
    EXPECT_EQ(printed(), "");
  }
}

TEST_F(Destruction, AnEntityIsDestroyedEvenIfOnEndThrows) {
  CProbe *probe = start();
  probe->m_onEnd = [] { FatalError("no"); };
  EXPECT_TRUE(contains(error_of([&] { probe->Destroy(); }), "CProbe #1: no"));
  EXPECT_EQ(world->find(1), nullptr);
}

TEST_F(Destruction, ADestroyThatIsNestedTooDeeplyLeavesTheEntityWhole) {
  const CEntityPointer probe = start();
  const Action descend = [&] {
    try {
      world->enter(descend);
    } catch (const std::exception &) {
      if (probe->en_ctReferences == 2) probe->Destroy();
    }
  };
  descend();
  EXPECT_TRUE(is_destroyed(probe));
  EXPECT_EQ(probe->en_ctReferences, 1);
}

TEST_F(Destruction, ALongChainIsFreedWithoutDeepRecursion) {
  StackGauge gauge;
  CEntityPointer head;
  for (int link = 0; link < 20'000; ++link) {
    auto *probe = world->create<CProbe>();
    probe->m_penHidden = std::exchange(head, probe);
    probe->m_onFree = [&gauge] { gauge.mark(); };
    probe->Destroy();
  }
  head = nullptr;
  EXPECT_EQ(world->find(1), nullptr);
  EXPECT_LT(gauge.spread(), 200'000U);
}

TEST_F(Destruction, DestructorsInALongChainCanDestroyOtherEntities) {
  CEntityPointer head;
  for (int link = 0; link < 200; ++link) {
    auto *probe = world->create<CProbe>();
    probe->m_penHidden = std::exchange(head, probe);
    probe->m_onFree = [left = start(), right = start()] {
      left->Destroy();
      right->Destroy();
    };
    probe->Destroy();
  }
  head = nullptr;
  for (ULONG id = 1; id <= 600; ++id) ASSERT_EQ(world->find(id), nullptr);
}

TEST_F(Destruction, APointerThatOutlivesTheWorldLeadsToADestroyedEntity) {
  CProbe *probe = start(at(1, 2, 3));
  probe->m_onFree = [] { CPrintF("freed;"); };
  probe->SendEvent(note("dropped"));
  const CEntityPointer held = probe;
  CEntityPointer other = start<CWalker>();
  world.reset();
  EXPECT_EQ(printed(), "freed;");
  other = held;
  held->SendEvent(note("dropped"));
  held->Destroy();
  EXPECT_TRUE(is_destroyed(held));
  EXPECT_EQ(&held->GetClass(), &CEntity::es_class);
  EXPECT_EQ(held->en_ctReferences, 2);
}

TEST_F(Destruction, FailuresWhileAWorldClosesBecomeWarnings) {
  CProbe *probe = start();
  probe->m_onEnd = [probe] { probe->GetWorld()->CreateEntity_t({}, "Classes\\Probe.ecl"); };
  start()->m_onFree = [] { CPrintF("freed;"); };
  world.reset();
  ASSERT_EQ(host.warnings.size(), 1U);
  EXPECT_TRUE(contains(host.warnings[0], "a world that is being destroyed"));
  EXPECT_EQ(printed(), "freed;");
}

using Copies = WorldFixture;

TEST_F(Copies, TakePropertiesFlagsHealthAndPlacementButNoPlainMembers) {
  CProbe *original = start(at(1, 2, 3));
  original->m_iValue = 3;
  original->SetFlags(ENF_ALIVE);
  original->SetHealth(40);
  original->InitAsBrush();
  auto *copy = static_cast<CProbe *>(world->copy(Entities{original}, es::CopyKind::Exact).at(0));
  EXPECT_EQ(copy->m_iValue, 3);
  EXPECT_EQ(copy->GetFlags(), ENF_ALIVE);
  EXPECT_EQ(copy->GetHealth(), 40);
  EXPECT_EQ(copy->GetRenderType(), CEntity::RT_BRUSH);
  EXPECT_TRUE(copy->GetPlacement() == at(1, 2, 3));
  EXPECT_EQ(copy->m_ctStarts, 0);
}

TEST_F(Copies, AnExactOneGoesOnFromTheSameWaitAndFiresFirst) {
  CEntity *original = start<CWalker>();
  run(3);
  printed();
  world->copy(Entities{original}, es::CopyKind::Exact);
  run(1);
  EXPECT_EQ(printed(), "#2 step 2 with #0;#1 step 2 with #0;");
}

TEST_F(Copies, ARestartingOneStartsFromMain) {
  CEntity *original = start<CWalker>();
  run(3);
  printed();
  world->copy(Entities{original}, es::CopyKind::Restarting);
  run(2);
  EXPECT_EQ(printed(), "#1 step 2 with #0;#2 step 1 with #0;");
}

TEST_F(Copies, PointersLeadToTheCopiesWithinAGroupAndNowhereOutsideIt) {
  CProbe *outsider = start();
  CProbe *probe = start();
  auto *walker = world->create<CWalker>();
  walker->m_penFriend = probe;
  walker->Initialize();
  walker->SetParent(probe);
  probe->m_penTarget = outsider;
  probe->SetParent(outsider);
  const Entities copies = world->copy(Entities{walker, probe}, es::CopyKind::Exact);
  EXPECT_EQ(static_cast<CWalker *>(copies[0])->m_penFriend.ep_pen, copies[1]);
  EXPECT_EQ(copies[0]->GetParent(), copies[1]);
  EXPECT_EQ(copies[1]->GetTarget(), nullptr);
  EXPECT_EQ(copies[1]->GetParent(), nullptr);
  run(2);
  EXPECT_EQ(printed(), "#4 step 1 with #5;#3 step 1 with #2;");
}

/// Gives each new probe an action for its `Main`, which a copy would not take over.
class StartWith final : public es::Observer {
public:
  explicit StartWith(std::function<void(CProbe &)> action) : action_(std::move(action)) {}
  void on_create(const CEntity &entity) override {
    auto &probe = static_cast<CProbe &>(const_cast<CEntity &>(entity));
    probe.m_onStart = [this, &probe] { action_(probe); };
  }

private:
  std::function<void(CProbe &)> action_;
};

TEST_F(Copies, OneThatAnEarlierCopyDestroysIsNotStarted) {
  CProbe *killer = start();
  killer->m_penTarget = start();
  StartWith observer([](CProbe &probe) {
    CPrintF("#%d starts;", probe.en_ulID);
    if (probe.GetTarget() != nullptr) probe.GetTarget()->Destroy();
  });
  world->set_observer(&observer);
  const Entities copies = world->copy(world->entities(), es::CopyKind::Restarting);
  world->set_observer(nullptr);
  EXPECT_EQ(copies, (Entities{world->find(3), nullptr}));
  EXPECT_EQ(printed(), "#3 starts;");
}

TEST_F(Copies, AScriptsCopyKeepsItsPointersAndIsInitialized) {
  CProbe *original = start();
  original->m_penTarget = start();
  auto *copy = static_cast<CProbe *>(original->GetWorld()->CopyEntityInWorld(*original, at(5, 0, 0)));
  EXPECT_EQ(copy->GetTarget(), original->GetTarget());
  EXPECT_EQ(copy->m_ctStarts, 1);
  EXPECT_TRUE(copy->GetPlacement() == at(5, 0, 0));
}

TEST_F(Copies, NeedLivingEntitiesOfOneClassAndWorld) {
  es::World other;
  const CEntityPointer destroyed = start();
  destroyed->Destroy();
  for (CEntity *bad : Entities{nullptr, destroyed, other.create<CProbe>()})
    EXPECT_TRUE(
        contains(error_of([&] { world->copy(Entities{bad}, es::CopyKind::Exact); }), "in this world"));
  EXPECT_TRUE(contains(error_of([&] { start()->Copy(*start<CPlain>(), 0); }), "a CPlain into a CProbe"));
}

using Placement = WorldFixture;

TEST_F(Placement, DescendantsFollowAMoveAndATurn) {
  CProbe *parent = start(at(10, 0, 0));
  CProbe *child = start(at(10, 0, -1));
  CProbe *grandchild = start(at(10, 2, -1));
  child->SetParent(parent);
  grandchild->SetParent(child);
  EXPECT_TRUE(child->GetPlacement() == at(10, 0, -1));
  parent->SetPlacement(at(20, 0, 0, 90));
  EXPECT_TRUE(child->GetPlacement() == at(19, 0, 0, 90));
  EXPECT_TRUE(grandchild->GetPlacement() == at(19, 2, 0, 90));
  EXPECT_TRUE(FLOAT3D(0, 0, -1) * child->GetRotationMatrix() == FLOAT3D(-1, 0, 0));
}

TEST_F(Placement, AMovedChildKeepsItsNewOffset) {
  CProbe *parent = start();
  CProbe *child = start();
  child->SetParent(parent);
  child->SetPlacement(at(1, 0, 0));
  parent->SetPlacement(at(0, 5, 0));
  EXPECT_TRUE(child->GetPlacement() == at(1, 5, 0));
}

TEST_F(Placement, DestroyingDetachesBothWays) {
  CProbe *parent = start();
  CProbe *middle = start();
  CProbe *sibling = start();
  CProbe *child = start(at(1, 0, 0));
  middle->SetParent(parent);
  sibling->SetParent(parent);
  child->SetParent(middle);
  EXPECT_EQ(Entities(parent->GetChildren().begin(), parent->GetChildren().end()),
            (Entities{middle, sibling}));
  middle->Destroy();
  parent->SetPlacement(at(0, 9, 0));
  EXPECT_EQ(parent->GetChildren().size(), 1U);
  EXPECT_EQ(child->GetParent(), nullptr);
  EXPECT_TRUE(child->GetPlacement() == at(1, 0, 0));
}

TEST_F(Placement, AParentCannotBeADescendantOrOfAnotherWorld) {
  es::World other;
  CProbe *parent = start();
  CProbe *child = start();
  child->SetParent(parent);
  EXPECT_TRUE(contains(error_of([&] { child->SetParent(child); }), "its own ancestor"));
  EXPECT_TRUE(contains(error_of([&] { parent->SetParent(child); }), "its own ancestor"));
  EXPECT_TRUE(contains(error_of([&] { child->SetParent(other.create<CProbe>()); }), "another world"));
  EXPECT_EQ(child->GetParent(), parent);
}

TEST_F(Placement, TeleportTellsTheEntity) {
  CProbe *probe = start();
  probe->Teleport(at(1, 2, 3));
  world->drain();
  EXPECT_TRUE(probe->GetPlacement() == at(1, 2, 3));
  EXPECT_EQ(printed(), "teleported;");
}

using Damage = WorldFixture;

TEST_F(Damage, LowersHealthAtOnceAndReportsDeathForEachFatalHit) {
  CProbe *attacker = start();
  CProbe *victim = start();
  victim->SetHealth(10);
  for (const FLOAT amount : {4.0F, 0.0F, -5.0F, 6.0F, 1.0F})
    attacker->InflictDirectDamage(victim, attacker, DMT_BULLET, amount, {}, {});
  EXPECT_EQ(victim->GetHealth(), -1);
  world->drain();
  EXPECT_EQ(printed(), "damage 4, health -1;damage 6, health -1;death by 6 from #1;"
                       "damage 1, health -1;death by 1 from #1;");
}

TEST_F(Damage, AnEntityWithoutHealthGetsTheWholeEvent) {
  CProbe *attacker = start();
  auto *victim = start<CPlain>();
  attacker->InflictDirectDamage(victim, attacker, DMT_ACID, 2, {1, 2, 3}, {4, 5, 6});
  world->drain();
  const EDamage &damage = victim->m_eLastDamage;
  EXPECT_EQ(damage.penInflictor.ep_pen, attacker);
  EXPECT_EQ(damage.dmtType, DMT_ACID);
  EXPECT_EQ(damage.fAmount, 2);
  EXPECT_TRUE(damage.vHitPoint == FLOAT3D(1, 2, 3));
  EXPECT_TRUE(damage.vDirection == FLOAT3D(4, 5, 6));
}

TEST_F(Damage, NeedsAVictim) {
  EXPECT_TRUE(contains(error_of([&] { start()->InflictDirectDamage(nullptr, nullptr, DMT_NONE, 1, {}, {}); }),
                       "no victim"));
}

} // namespace
