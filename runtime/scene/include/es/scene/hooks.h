// What the scene's own scripts call. Nothing here is public.
#pragma once

#include <es/script.h>

class CMovableEntity;
class CMovableModelEntity;

namespace es::scene::detail {

/// Lists a new mover in its world, so that no tick has to search for it.
void enrol(CMovableEntity &mover);
/// The entity has been initialised where it stands.
void arrive(CEntity &entity);

void plan_move(CMovableEntity &mover);
void do_move(CMovableEntity &mover);
void end_move(CMovableEntity &mover);
CPlacement3D lerped_placement(const CMovableEntity &mover);

/// Returns the vector. One that is not finite is an error, which names the function that was given it.
FLOAT3D finite(const FLOAT3D &vector, const char *function);

/// Each fails for an index that is out of range.
void set_box(CMovableModelEntity &mover, INDEX index, const FLOATaabbox3D &box);
FLOATaabbox3D box_of(const CMovableModelEntity &mover, INDEX index);
/// Returns whether there was room. If not, `obstacle` is what is in the way.
bool switch_box(CMovableModelEntity &mover, INDEX index, CEntity *&obstacle);

} // namespace es::scene::detail
