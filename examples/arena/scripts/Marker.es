111

// A place for a level to name.
class CMarker : CEntity {
name "Marker";

procedures:
  Main() {
    InitAsVoid();
    return;
  }
};
