20
class CBroken : CRationalEntity {
properties:
  1 INDEX m_iWhole = 0,
  2 FLOAT
procedures:
  Main() {
    autowait(1.0f);
