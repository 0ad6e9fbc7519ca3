#include <es/scene/level_change.h>

#include <es/scene/host.h>
#include <es/system.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace es::scene {
namespace {

class LevelChange final : public System {
public:
  static constexpr std::string_view kName = "level change";

  std::string_view name() const override { return kName; }
  bool idle() const override { return stage_ == Stage::None; }

  std::unique_ptr<System> make_fresh() const override {
    auto fresh = std::make_unique<LevelChange>();
    fresh->source = source;
    return fresh;
  }

  void write(CTStream &stream) const override {
    if (stage_ != Stage::None) stream << stage_ << level_ << user_data_;
  }

  void read(CTStream &stream) override {
    stage_ = Stage::None;
    if (stream.AtEOF() == FALSE) stream >> stage_ >> level_ >> user_data_;
    if (stage_ > Stage::Announced) throw Error("it has no known stage");
  }

  void run(Phase phase) override {
    if (phase != Phase::LevelChange || stage_ == Stage::None) return;
    if (std::exchange(stage_, Stage::None) == Stage::Asked) {
      stage_ = Stage::Announced;
      notify<EPreLevelChange>(user_data_);
      return;
    }
    // The new level's scripts may ask for the next one.
    const INDEX user_data = user_data_;
    const std::function<void()> create = source ? source(std::string(level_.view())) : nullptr;
    const std::vector<CEntity *> all = entities();
    const std::unordered_set<const CEntity *> crossing = crossing_among(all);
    for (const CEntityPointer &entity : std::vector<CEntityPointer>(all.begin(), all.end()))
      if (!crossing.contains(entity)) attempt(*entity, [&] { entity->Destroy(); });
    if (create) create();
    notify<EPostLevelChange>(user_data);
  }

  bool ask(const CTString &level, INDEX user_data) {
    if (stage_ != Stage::None) return false;
    stage_ = Stage::Asked;
    level_ = level;
    user_data_ = user_data;
    return true;
  }

  LevelSource source;

private:
  enum class Stage : std::uint8_t { None, Asked, Announced };

  /// What a crossing entity carries goes with it.
  static std::unordered_set<const CEntity *> crossing_among(const std::vector<CEntity *> &all) {
    std::vector<const CEntity *> open;
    std::ranges::copy_if(all, std::back_inserter(open),
                         [](const CEntity *entity) { return (entity->GetFlags() & ENF_CROSSESLEVELS) != 0; });
    std::unordered_set<const CEntity *> crossing;
    while (!open.empty()) {
      const CEntity *entity = open.back();
      open.pop_back();
      if (crossing.insert(entity).second)
        open.insert(open.end(), entity->GetChildren().begin(), entity->GetChildren().end());
    }
    return crossing;
  }

  template <class Event> void notify(INDEX user_data) const {
    Event event;
    event.iUserData = user_data;
    for (CEntity *entity : entities())
      if ((entity->GetFlags() & ENF_NOTIFYLEVELCHANGE) != 0) entity->SendEvent(event);
  }

  Stage stage_ = Stage::None;
  CTString level_;
  INDEX user_data_ = 0;
};

} // namespace

BOOL change_level(CWorld &world, const CTString &name, INDEX user_data) {
  return static_cast<BOOL>(use_system<LevelChange>(world).ask(name, user_data));
}

void set_level_source(World &world, LevelSource source) {
  use_system<LevelChange>(world.script_world()).source = std::move(source);
}

} // namespace es::scene
