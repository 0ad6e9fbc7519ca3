940
uses "es/scene/MovableEntity";

// Prints the events of the scene, and passes them on.
trait Witness {
functions:
  void Tell(const char *strWhat, CEntity *penOther, INDEX iDetail) {
    CPrintF("%u %s %u/%d; ", GetEntity()->en_ulID, strWhat, penOther == nullptr ? 0 : penOther->en_ulID, iDetail);
  }
  FLOATplane3D m_plLast;
  FLOAT m_fDamage = 0;
handlers:
  on (ETouch e) : { Tell("touch", e.penOther, e.bThisMoved); m_plLast = e.plCollision; pass; }
  on (EPass e) : { Tell("pass", e.penOther, e.bThisMoved); pass; }
  on (EBlock e) : { Tell("block", e.penOther, 0); pass; }
  on (EArrived) : { Tell("arrived", nullptr, (INDEX)_pTimer->TickCount()); pass; }
  on (EDamage e) : { m_fDamage += e.fAmount; pass; }
  on (EPreLevelChange e) : { Tell("before", nullptr, e.iUserData); pass; }
  on (EPostLevelChange e) : { Tell("after", nullptr, e.iUserData); pass; }
};
