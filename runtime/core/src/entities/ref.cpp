// What es::Ref and Spawn need of the runtime.
#include <es/detail/spawn.h>

#include "entities/entity_access.h"

namespace es::detail {

void fail_null_ref(bool was_destroyed) {
  fail(was_destroyed ? "an es::Ref was used after its entity was destroyed" : "a null es::Ref was used");
}

CEntity *create_beside(CEntity &caller, const EntityClass &type) {
  return EntityAccess::work_on(
      caller, [&] { return EntityAccess::core(caller).create(type, caller.GetPlacement()); });
}

} // namespace es::detail
