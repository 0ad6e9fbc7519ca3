// A cannon shoots at three crates. Change something and build, and the running game takes it over.
uses "Body";
#include "engine.h"

event Smashed {};

class Ground : Body {
procedures:
  void Main() {
    position = {20, -0.5f};
    halfSize = {40, 0.5f};
    glyph = '=';
    Appear();
  }
};

class Shot : Body {
procedures:
  void Main(glm::vec2 speed) {
    position = {2, 1};
    halfSize = {0.3f, 0.3f};
    velocity = speed;
    density = 8;
    glyph = 'o';
    Appear();
    race {
      waitevent() Touch;
      autowait(5);
    }
    autowait(0.2f);
    Destroy();
  }
};

class Crate : Body {
procedures:
  void Main(es::Ref<Yard> yard, float x) {
    position = {x, 4};
    halfSize = {1, 1};
    density = 1;
    Appear();
    while (true) {
      waitevent() Touch touch;
      if (es::cast<Shot>(touch.other)) break;
    }
    yard->SendEvent(Smashed());
    autowait(0.4f);
    Destroy();
  }
};

class Yard {
properties:
  float speed = 1;
  int smashed;

functions:
  // The pacer is the engine's and is not saved, so a property holds the speed.
  void SetSpeed(float value) { es::context<Engine>().pacer().set_speed(speed = value); }
  void OnRestored(es::Restoration) override { SetSpeed(speed); }

procedures:
  void SlowMotion(float seconds) {
    SetSpeed(0.25f);
    defer { SetSpeed(1); }
    autowait(seconds);
  }

  void Cannon() {
    while (true) {
      autowait(1.5f);
      Spawn<Shot>(glm::vec2(7 + 8 * FRnd(), 12));
    }
  }

  void Main() {
    Spawn<Ground>();
    branch { await Cannon(); }
    while (true) {
      std::vector<es::Ref<Crate>> crates;
      for (float x : {20.0f, 26.0f, 32.0f}) crates.push_back(Spawn<Crate>(this, x));
      branch {
        wait() {
          on (EBegin) : { resume; }
          on (Smashed) : { CPrintF("%d smashed\n", ++smashed); call SlowMotion(0.3f); }
        }
      }
      sync for (es::Ref<Crate> crate : crates) await crate->Ended();
      autowait(1);
    }
  }
};
