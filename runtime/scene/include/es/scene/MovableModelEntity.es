// A mover that can switch between several collision boxes, such as one to stand in and one to crouch in.
32002

uses "es/scene/MovableEntity";

class CMovableModelEntity : CMovableEntity {
name "MovableModelEntity";
thumbnail "";
features "AbstractBaseClass";

properties:
  1 INDEX en_iCollisionBox = 0,
  2 INDEX en_iWantedCollisionBox = 0,

functions:
  using CEntity::GetCollisionBox;
  using CEntity::SetCollisionBox;
  // The index is from 0 to 7. The forms without one mean the box in use.
  void SetCollisionBox(INDEX iBox, const FLOATaabbox3D &box) { es::scene::detail::set_box(*this, iBox, box); }
  FLOATaabbox3D GetCollisionBox(INDEX iBox) const { return es::scene::detail::box_of(*this, iBox); }

  INDEX GetCollisionBoxIndex(void) const { return en_iCollisionBox; }

  // Returns FALSE, and changes nothing, if the box would reach into something solid.
  BOOL ChangeCollisionBoxIndexNow(INDEX iBox, CEntity **ppenObstacle = nullptr) {
    CEntity *penObstacle = nullptr;
    const bool bChanged = es::scene::detail::switch_box(*this, iBox, penObstacle);
    if (ppenObstacle != nullptr) {
      *ppenObstacle = penObstacle;
    }
    return bChanged;
  }

  // Tries after each move until there is room.
  void ChangeCollisionBoxIndexWhenPossible(INDEX iBox) {
    if (ChangeCollisionBoxIndexNow(iBox)) {
      return;
    }
    en_iWantedCollisionBox = iBox;
    AddToMovers();
  }

  void PostMoving(void) {
    CMovableEntity::PostMoving();
    if (en_iWantedCollisionBox != en_iCollisionBox) {
      ChangeCollisionBoxIndexWhenPossible(en_iWantedCollisionBox);
    }
  }
};

// The boxes that are not in use. A mover gets this trait with its second box, so the others pay nothing.
trait SpareBoxes {
properties:
  [[was("m_box{0}")]] FLOATaabbox3D m_aboxSpare[8];
};
