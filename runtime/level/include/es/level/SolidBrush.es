// A brush of the level itself, which the loader makes with its box. Nothing here is public.
32010

uses "es/scene/Collider";

namespace es::level::detail {

class CSolidBrush : CEntity {
traits Collider;

procedures:
  Main() {
    InitAsBrush();
    return;
  }
};

}
