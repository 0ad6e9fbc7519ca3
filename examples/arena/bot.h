#pragma once

#include <es/sync/PlayerEntity.h>
#include <es/world.h>

/// What a fair player would do now. It only reads the world, as a person does.
CPlayerAction bot_action(const es::World &world, const CEntity *player);
