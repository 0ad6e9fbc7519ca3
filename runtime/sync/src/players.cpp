#include <es/sync/players.h>

#include "input.h"

#include <es/system.h>

#include <algorithm>
#include <exception>
#include <utility>

namespace es::sync {
namespace {

/// An input whose classes have been looked up.
struct Orders {
  World &world;
  const TickInput &input;
  /// One for each join.
  std::vector<const EntityClass *> classes;
};

/// Hands the players their actions. Who plays whom is in the entities' properties, so this saves nothing and
/// a world need not have it before a load.
class Roster final : public System {
public:
  static constexpr std::string_view kName = "players";

  std::string_view name() const override { return kName; }
  std::unique_ptr<System> make_fresh() const override { return std::make_unique<Roster>(); }
  bool idle() const override { return players().empty(); }
  void on_free(const CEntity &entity) noexcept override { std::erase(enrolled, &entity); }

  void run(Phase phase) override {
    if (phase != Phase::Actions) return;
    const Orders *given = std::exchange(orders, nullptr);
    if (given == nullptr) return act({});
    for (const INDEX player : given->input.leaves) leave(player);
    std::exception_ptr failure;
    for (std::size_t index = 0; index < given->classes.size(); ++index) {
      try {
        join(given->world, given->input.joins[index], *given->classes[index]);
      } catch (...) {
        // A constructor or a default has failed, which must not cost the others their actions.
        if (!failure) failure = std::current_exception();
      }
    }
    act(given->input.actions);
    if (failure) std::rethrow_exception(failure);
  }

  std::vector<CPlayerEntity *> players() const {
    std::vector<CPlayerEntity *> result;
    for (CEntity *entity : enrolled) {
      // A destroyed one may be half taken apart, and so no player any more.
      if ((entity->GetFlags() & ENF_DELETED) != 0) continue;
      if (auto *player = static_cast<CPlayerEntity *>(entity); player->en_iPlayer >= 0)
        result.push_back(player);
    }
    std::ranges::sort(result, {}, [](const CPlayerEntity *player) {
      return std::pair(player->en_iPlayer, player->en_ulID);
    });
    const auto same_number = [](const auto *a, const auto *b) { return a->en_iPlayer == b->en_iPlayer; };
    result.erase(std::unique(result.begin(), result.end(), same_number), result.end());
    return result;
  }

  /// Every `CPlayerEntity` in memory.
  std::vector<CEntity *> enrolled;
  const Orders *orders = nullptr;

private:
  void leave(INDEX number) {
    CPlayerEntity *player = find_player(world(), number);
    if (player == nullptr) return;
    attempt(*player, [&] { player->Disconnect(); });
    // Copies too, or one of them would go to the next player with this number.
    while (CPlayerEntity *left = find_player(world(), number)) left->en_iPlayer = -1;
  }

  void join(World &host_world, const TickInput::Join &join, const EntityClass &type) {
    CPlayerEntity *player = find_player(world(), join.player);
    const bool is_new = player == nullptr;
    if (is_new) player = static_cast<CPlayerEntity *>(host_world.create(type));
    player->en_iPlayer = join.player;
    player->en_strPlayerName = CTString(join.name);
    if (is_new) attempt(*player, [&] { player->Initialize(); });
  }

  void act(std::span<const TickInput::Action> actions) {
    const std::vector<CPlayerEntity *> all = players();
    // One player's action may destroy another.
    const std::vector<CEntityPointer> held(all.begin(), all.end());
    for (CPlayerEntity *player : all) {
      if ((player->GetFlags() & ENF_DELETED) != 0) continue;
      const auto found = std::ranges::find(actions, player->en_iPlayer, &TickInput::Action::player);
      const TickInput::Action entry = found == actions.end() ? TickInput::Action() : *found;
      attempt(*player,
              [&] { player->ApplyAction(entry.action, static_cast<FLOAT>(entry.latency * tick_length())); });
    }
  }
};

} // namespace

void detail::enrol(CEntity &player) { use_system<Roster>(*player.GetWorld()).enrolled.push_back(&player); }

void tick(World &world, const TickInput &input) {
  detail::check_input(input);
  Orders orders{world, input, {}};
  for (const TickInput::Join &join : input.joins) {
    const EntityClass *type = world.find_class(join.class_name);
    if (type == nullptr)
      throw Error("the world knows no player class '" + detail::printable(join.class_name) +
                  "'; is its catalog added?");
    detail::check_player_class(*type);
    orders.classes.push_back(type);
  }
  auto &roster = use_system<Roster>(world.script_world());
  roster.orders = &orders;
  try {
    world.tick();
  } catch (...) {
    roster.orders = nullptr;
    throw;
  }
}

std::vector<CPlayerEntity *> players(const CWorld &world) {
  const System *roster = find_system(world, Roster::kName);
  return roster == nullptr ? std::vector<CPlayerEntity *>() : static_cast<const Roster *>(roster)->players();
}

CPlayerEntity *find_player(const CWorld &world, INDEX player) {
  const std::vector<CPlayerEntity *> all = players(world);
  const auto found = std::ranges::find(all, player, &CPlayerEntity::en_iPlayer);
  return found == all.end() ? nullptr : *found;
}

} // namespace es::sync
