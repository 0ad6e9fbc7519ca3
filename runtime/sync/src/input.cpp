#include "input.h"

#include <array>
#include <bit>
#include <bitset>

namespace es::sync::detail {
namespace {

using es::detail::formatted;

/// The bits of an action's members, in order.
using Words = std::array<std::uint32_t, 10>;

void check_number(INDEX player) {
  if (player < 0 || player >= kMostPlayers)
    throw Malformed(formatted("a player's number must be from 0 to %d, not %d", kMostPlayers - 1, player));
}

} // namespace

void check_name(std::string_view name) {
  if (name.size() > kLongestName)
    throw Malformed(
        formatted("a player's name has %zu bytes, and can have at most %zu", name.size(), kLongestName));
  if (printable(name) != name)
    throw Malformed(formatted("the player's name '%s' has a control character", printable(name)));
}

void check_action(const CPlayerAction &action) {
  for (const auto &[name, vector] : {std::pair("pa_vTranslation", action.pa_vTranslation),
                                     {"pa_aRotation", action.pa_aRotation},
                                     {"pa_aViewRotation", action.pa_aViewRotation}})
    for (const FLOAT number : vector.vector)
      if (!std::isfinite(number)) throw Malformed(formatted("%s of an action is not finite", name));
}

void check_input(const TickInput &input) {
  for (const INDEX player : input.leaves) check_number(player);
  for (const TickInput::Join &join : input.joins) {
    check_number(join.player);
    check_name(join.name);
  }
  std::bitset<kMostPlayers> has_acted;
  for (const TickInput::Action &entry : input.actions) {
    check_number(entry.player);
    check_action(entry.action);
    if (has_acted[entry.player]) throw Malformed(formatted("player %d has two actions", entry.player));
    has_acted.set(entry.player);
  }
}

void check_player_class(const EntityClass &type) {
  if (!type.derives_from(CPlayerEntity::es_class))
    throw Error(formatted("%s cannot be a player, since it does not derive from CPlayerEntity", type.name));
  if (type.is_abstract()) throw Error(formatted("%s cannot be a player, since it is abstract", type.name));
}

void write_action(ByteWriter &out, const CPlayerAction &action) {
  const auto words = std::bit_cast<Words>(action);
  std::uint32_t present = 0;
  for (std::size_t index = 0; index < words.size(); ++index) present |= words[index] != 0 ? 1U << index : 0;
  out.varint(present);
  for (const std::uint32_t word : words)
    if (word != 0) out.u32(word);
}

CPlayerAction read_action(ByteReader &in) {
  Words words{};
  const std::uint64_t present = in.at_most((1U << words.size()) - 1, "the mask of an action");
  for (std::size_t index = 0; index < words.size(); ++index)
    if ((present >> index & 1) != 0) words[index] = in.u32();
  const auto action = std::bit_cast<CPlayerAction>(words);
  check_action(action);
  return action;
}

void write_input(ByteWriter &out, const TickInput &input) {
  out.varint(input.leaves.size());
  for (const INDEX player : input.leaves) out.u8(player);
  out.varint(input.joins.size());
  for (const TickInput::Join &join : input.joins) {
    out.u8(join.player);
    out.blob(join.name);
    out.blob(join.class_name);
  }
  out.varint(input.actions.size());
  for (const TickInput::Action &entry : input.actions) {
    out.u8(entry.player);
    out.u8(entry.latency);
    write_action(out, entry.action);
  }
}

TickInput read_input(ByteReader &in) {
  TickInput input;
  input.leaves.resize(in.at_most(kMostPlayers, "the number of leaves"));
  for (INDEX &player : input.leaves) player = in.u8();
  input.joins.resize(in.at_most(kMostPlayers, "the number of joins"));
  for (TickInput::Join &join : input.joins) {
    join.player = in.u8();
    join.name = in.blob();
    join.class_name = in.blob();
  }
  input.actions.resize(in.at_most(kMostPlayers, "the number of actions"));
  for (TickInput::Action &entry : input.actions) {
    entry.player = in.u8();
    entry.latency = in.u8();
    entry.action = read_action(in);
  }
  check_input(input);
  return input;
}

} // namespace es::sync::detail
