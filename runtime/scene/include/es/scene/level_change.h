#pragma once

#include <es/script.h>

namespace es::scene {

/// Asks for another level. At the next level-change phase, entities with `ENF_NOTIFYLEVELCHANGE` get
/// EPreLevelChange. A tick later all entities without `ENF_CROSSESLEVELS` give way to those of the new level,
/// and EPostLevelChange follows. Returns FALSE, and does nothing, while another change is under way.
BOOL change_level(CWorld &world, const CTString &name, INDEX user_data = 0);

} // namespace es::scene
