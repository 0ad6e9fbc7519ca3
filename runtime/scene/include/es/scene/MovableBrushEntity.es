// A mover that is a part of the building, such as a door or a lift. Its Main calls InitAsBrush().
32003

uses "es/scene/MovableEntity";

class CMovableBrushEntity : CMovableEntity {
name "MovableBrushEntity";
thumbnail "";
features "AbstractBaseClass";
};
