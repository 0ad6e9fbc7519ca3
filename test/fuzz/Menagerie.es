// Every kind of value, as a property, an event member and a kept local.
namespace zoo {

enum class Mood : std::uint8_t { Calm, Angry = 200 };
struct Spot { float x = 0, y = 0; };
struct Cage {
  std::string sign;
  Mood mood = Mood::Calm;
  std::optional<Spot> door;
  std::vector<es::Ref<Keeper>> keepers;
  std::vector<Cage> inner;
};

event Delivery { Cage cage; std::deque<std::pair<short, double>> food; int slots[2]; };

class Keeper {
properties:
  [[networked]] Cage cage;
  [[networked]] std::map<es::Ref<Keeper>, std::array<Spot, 2>> rounds;
  [[networked]] std::map<std::string, std::set<std::int64_t>> tags;
  [[networked]] std::deque<std::vector<bool>> shifts;
  [[networked]] std::optional<std::pair<Mood, CEntityPointer>> grudge;
  [[networked]] std::string notes[2];
procedures:
  void Main(es::Ref<Keeper> colleague = nullptr) {
    cage = {"a \"lion\"", Mood::Angry, Spot{1, 2}, {this, colleague}, {Cage{.inner = {{}, {}}}}};
    rounds[this][1] = {3, 4};
    tags = {{"", {}}, {"ids", {-1, 1LL << 40}}};
    shifts = {{true, false}, {}};
    grudge = {Mood::Angry, colleague};
    notes[1] = "note";
    std::vector<Cage> seen{cage};
    while (true) {
      SendEvent(Delivery({.cage = seen.empty() ? cage : seen.back(), .food = {{1, 0.5}}}));
      autowait(0.05f);
    }
  }
};

}
