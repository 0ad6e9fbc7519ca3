112
uses "Enemy";

event EStart {};

// Brings in enemies at the markers named "gate". Each wave has two more than the last.
class CWaves : CRationalEntity {
name "Waves";
properties:
  1 CTString m_strCommon "Common enemy" = "",
  2 CTString m_strRare "Every third enemy" = "",
  3 CTString m_strLeader "Leader" = "",
  4 INDEX m_ctWaves "Waves" = 3,
  5 INDEX m_iWave = 0,
  6 INDEX m_ctLeft = 0,
outputs: OnCleared,
inputs:
  Start() { SendEvent(EStart()); }
functions:
  void BringIn(const CTString &strDefinition, INDEX iGate) {
    const std::vector<CEntity *> apenGates = es::level::find_all(*GetWorld(), "gate");
    if (apenGates.empty()) { FatalError("the level needs a marker named 'gate'"); }
    CEntity *pen = es::level::create(*GetWorld(), strDefinition, apenGates[iGate % apenGates.size()]->GetPlacement());
    dynamic_cast<CEnemy &>(*pen).m_penOwner = this;
    pen->Initialize();
    m_ctLeft++;
  }
procedures:
  Fight() {
    for (m_iWave = 1; m_iWave <= m_ctWaves; m_iWave++) {
      CPrintF("wave %d\n", m_iWave);
      for (INDEX iEnemy = 1; iEnemy <= 1 + 2 * m_iWave; iEnemy++) {
        BringIn(iEnemy % 3 == 0 ? m_strRare : m_strCommon, iEnemy);
        autowait(0.7f);
      }
      if (m_iWave == m_ctWaves) { BringIn(m_strLeader, 0); }
      while (m_ctLeft > 0) { autowait(1.0f); }
    }
    return EReturn();
  }
  Main() {
    InitAsVoid();
    waitevent() EStart;
    wait() {
      on (EBegin) : { call Fight(); }
      on (EEnemyDown) : { m_ctLeft--; resume; }
      on (EReturn) : { stop; }
    }
    CPrintF("the arena is cleared\n");
    OnCleared();
    return;
  }
};
