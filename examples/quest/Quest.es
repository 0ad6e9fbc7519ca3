// A scene that can be skipped, a choice, and five things to find. Run it with `ecc run --stamp Quest.es`.

event Skip {};
event Choose { int option; };
event Pickup { std::string item; };

class Actor {
properties:
  std::string title;
  float x;

procedures:
  void WalkTo(float goal) {
    // A skipped scene leaves everyone on their mark.
    defer { x = goal; CPrintF("%s stands at %g\n", title.c_str(), x); }
    while (x != goal) {
      autowait(0.25f);
      x += Clamp(goal - x, -1.0f, 1.0f);
    }
  }
  void Say(std::string line) {
    CPrintF("%s: %s\n", title.c_str(), line.c_str());
    autowait(0.05f * line.size());
  }
  void Main(std::string given) { title = given; }
};

class Quest {
properties:
  es::Ref<Actor> smith;
  es::Ref<Actor> hero;

procedures:
  void Scene() {
    sync {
      await smith->WalkTo(3);
      await hero->WalkTo(5);
    }
    await smith->Say("My forge has gone cold, and it is a long story.");
    await hero->WalkTo(20);
  }

  int Ask(std::vector<std::string> options) {
    while (true) {
      waitevent() Choose choice;
      if (choice.option >= 0 && choice.option < std::ssize(options)) {
        await hero->Say(options[choice.option]);
        return choice.option;
      }
    }
  }

  void Find(std::string wanted) {
    wait() { on (Pickup found) : { if (found.item == wanted) stop; pass; } }
    CPrintF("found the %s\n", wanted.c_str());
  }

  void Main() {
    smith = Spawn<Actor>("Smith");
    hero = Spawn<Actor>("Hero");
    race { await Scene(); waitevent() Skip; }
    int answer = await Ask({"Not today.", "I will help."});
    if (answer == 0) return;
    sync for (std::string item : {"coal", "flint", "tongs", "bellows", "ore"}) await Find(item);
    await smith->Say("Thank you!");
    Destroy();
  }
};

// Stands in for someone at the keyboard.
class Player {
procedures:
  void Main() {
    auto quest = Spawn<Quest>();
    autowait(4);
    quest->SendEvent(Skip());
    autowait(1);
    quest->SendEvent(Choose(1));
    for (std::string item : {"ore", "coal", "apple", "bellows", "flint", "tongs"}) {
      autowait(1);
      quest->SendEvent(Pickup(item));
    }
    await quest->Ended();
    CPrintF("the quest is over\n");
  }
};
