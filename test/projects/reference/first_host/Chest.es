400
uses "loot";
class CChest : CEntity {
properties:
  1 Loot m_loot "Loot" = Loot{10},
procedures:
  Main() { return; }
};
