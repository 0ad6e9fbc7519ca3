961

// It has no box but the one that is drawn.
class CZone : CEntity {
name "Zone";
properties:
  1 BOOL m_bBrush "Brush" = TRUE,
procedures:
  Main() {
    if (m_bBrush) { InitAsBrush(); } else { InitAsModel(); }
    return;
  }
};
