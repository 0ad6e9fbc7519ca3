321
trait Armoured { properties: 1 FLOAT m_fArmour = 1.0f, };
