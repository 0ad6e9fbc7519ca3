// The base of entities that a person controls. docs/sync.md says how they join, act and leave.
32004

uses "es/scene/MovableModelEntity";
uses "es/sync/action";

class CPlayerEntity : CMovableModelEntity {
name "PlayerEntity";
thumbnail "";
features "AbstractBaseClass";

properties:
  // The number of the player whose actions it gets, or -1 for none.
  [[networked]] 10 INDEX en_iPlayer = -1,
  [[networked]] 11 CTString en_strPlayerName = "",

functions:
  void CPlayerEntity(void) { es::sync::detail::enrol(*this); }

  INDEX GetMyPlayerIndex(void) const { return en_iPlayer; }
  CTString GetPlayerName(void) const { return en_strPlayerName; }
  const CTString &GetName(void) const { return en_strPlayerName; }

  // Called at the start of each tick. The latency is how far behind the player's view was, in seconds.
  virtual void ApplyAction(const CPlayerAction &, FLOAT) {
    FatalError("a player class must define void ApplyAction(const CPlayerAction &pa, FLOAT tmLatency)");
  }

  // Called when the player has left or is lost. An entity that outlives it belongs to no player.
  virtual void Disconnect(void) { Destroy(); }
};
