801
trait [[was("Armoured")]] Shielded {
properties:
  [[was("m_fArmour")]] 1 DOUBLE m_fShield = 0,
  2 INDEX m_iCharges = 3,
};
