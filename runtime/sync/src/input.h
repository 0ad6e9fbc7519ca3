// What makes a tick's input valid, and its bytes in demos and messages.
#pragma once

#include "bytes.h"

#include <es/sync/players.h>

namespace es::sync::detail {

/// Each throws `Malformed`.
void check_name(std::string_view name);
void check_action(const CPlayerAction &action);
void check_input(const TickInput &input);

/// Throws `es::Error` unless a player can be made of the class.
void check_player_class(const EntityClass &type);

void write_action(ByteWriter &out, const CPlayerAction &action);
void write_input(ByteWriter &out, const TickInput &input);

/// What these return is valid.
CPlayerAction read_action(ByteReader &in);
TickInput read_input(ByteReader &in);

} // namespace es::sync::detail
