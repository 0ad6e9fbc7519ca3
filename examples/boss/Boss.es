// A boss in three phases, and a hero who fights it. Run it with `ecc run --stamp Boss.es`.

event Stun { float seconds = 1; };

class Minion {
procedures:
  void Main(float lifetime) {
    autowait(lifetime);
    Destroy();
  }
};

class Boss {
properties:
  std::vector<FLOAT3D> waypoints "Waypoints" = {FLOAT3D(4, 0, 0), FLOAT3D(4, 0, 4), FLOAT3D(0, 0, 0)};
  float cadence "Seconds between shots" = 0.5f;
  bool shielded;
  int shots;

procedures:
  void MoveTo(FLOAT3D goal) {
    while ((goal - GetPlacement().pl_PositionVector).Length() > 0.25f) {
      FLOAT3D way = goal - GetPlacement().pl_PositionVector;
      SetPlacement({GetPlacement().pl_PositionVector + way.Normalize() * 0.25f, ANGLE3D(0, 0, 0)});
      autowait(0);
    }
  }

  void Strafe() {
    branch { while (true) { autowait(cadence); shots++; } }
    for (FLOAT3D point : waypoints) await MoveTo(point);
    CPrintF("boss: %d shots so far\n", shots);
  }

  void Slam() {
    shielded = true;
    defer { shielded = false; CPrintF("boss: shield down\n"); }
    autowait(2);
    CPrintF("boss: slam\n");
  }

  bool Summon(int count) {
    std::vector<es::Ref<Minion>> minions;
    for (int i = 0; i < count; i++) minions.push_back(Spawn<Minion>(1.5f * (i + 1)));
    defer { for (auto minion : minions) if (minion) minion->Destroy(); }
    race {
      { for (auto minion : minions) await minion->Ended(); return true; }
      autowait(4);
    }
    return false;
  }

  void Fight(int phase) {
    CPrintF("boss: phase %d\n", phase);
    while (true) {
      float dazed = 0;
      race {
        {
          if (phase > 1) {
            bool fell = await Summon(phase);
            CPrintF("boss: minions %s\n", fell ? "fell" : "recalled");
          }
          await Strafe();
          await Slam();
        }
        { waitevent() Stun stun; dazed = stun.seconds; }
      }
      if (dazed > 0) {
        CPrintF("boss: stunned\n");
        autowait(dazed);
      }
    }
  }

  void Main() {
    SetHealth(90);
    branch { autowait(15); cadence /= 2; CPrintF("boss: enraged\n"); }
    for (int phase = 1; phase <= 3; phase++) {
      race {
        await Fight(phase);
        waituntil(GetHealth() <= 90 - 30 * phase);
      }
    }
    Destroy();
  }
};

class Hero {
procedures:
  void Main() {
    auto boss = Spawn<Boss>();
    race {
      await boss->Ended();
      while (true) {
        autowait(2.5f);
        boss->SetHealth(boss->GetHealth() - 10);
      }
      { waituntil(boss->shielded); autowait(1); boss->SendEvent(Stun()); waitevent() EDeath; }
    }
    CPrintF("hero: the boss is dead\n");
  }
};
