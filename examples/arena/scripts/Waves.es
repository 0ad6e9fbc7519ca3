112
uses "es/level";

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

outputs:
  OnCleared,

inputs:
  Start() { SendEvent(EStart()); }

functions:
  CEntityPointer BringIn(const CTString &strDefinition, INDEX iGate) {
    const std::vector<CEntity *> apenGates = es::level::find_all(*GetWorld(), "gate");
    if (apenGates.empty()) {
      FatalError("the level needs a marker named 'gate'");
    }
    CEntity *pen =
        es::level::create(*GetWorld(), strDefinition, apenGates[iGate % apenGates.size()]->GetPlacement());
    pen->Initialize();
    return pen;
  }

procedures:
  void Fight(int iWave) {
    CPrintF("wave %d\n", iWave);
    std::vector<CEntityPointer> apenEnemies;
    for (int iEnemy = 1; iEnemy <= 1 + 2 * iWave; iEnemy++) {
      apenEnemies.push_back(BringIn(iEnemy % 3 == 0 ? m_strRare : m_strCommon, iEnemy));
      autowait(0.7f);
    }
    if (iWave == m_ctWaves) {
      apenEnemies.push_back(BringIn(m_strLeader, 0));
    }
    sync for (CEntityPointer pen : apenEnemies) await pen->Ended();
  }
  void Main() {
    InitAsVoid();
    waitevent() EStart;
    for (m_iWave = 1; m_iWave <= m_ctWaves; m_iWave++) {
      await Fight(m_iWave);
    }
    CPrintF("the arena is cleared\n");
    OnCleared();
  }
};
