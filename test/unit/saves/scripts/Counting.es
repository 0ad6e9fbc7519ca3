920
trait Counting {
properties:
  1 INDEX m_ctUpdates = 0,
  2 CEntityPointer m_penVictim,
  3 BOOL m_bFails = FALSE,
  4 BOOL m_bBreeds = FALSE,
  [[transient]] 5 INDEX m_iScratch = 0,
  6 CSoundObject m_soTick,
  { INDEX m_iOwn; }
functions:
  void OnSpawn(void) { CPrintF("count%d ", GetEntity()->en_ulID); }
  void OnUpdate(void) {
    m_ctUpdates++;
    CPrintF("%d ", GetEntity()->en_ulID);
    if (m_bFails) { FatalError("out of luck"); }
    if (m_bBreeds) {
      m_bBreeds = FALSE;
      GetEntity()->GetWorld()->CopyEntityInWorld(*GetEntity(), CPlacement3D());
    }
    if (m_penVictim != NULL) { m_penVictim->Destroy(); }
  }
  void Write_t(CTStream *pstrm) { *pstrm << m_iOwn; }
  void Read_t(CTStream *pstrm) { if (!pstrm->AtEOF()) { *pstrm >> m_iOwn; } }
};
