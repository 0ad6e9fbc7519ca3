990

// A session needs a class of players, even if nobody joins.
class CIdler : CPlayerEntity {
procedures:
  Main() { return; }
};
