// Uses every part of the format. The saves in ../versions were made from it, so change it only compatibly.
800

enum Phase { 0 PHASE_IDLE "Idle", 5 PHASE_BUSY "Busy", };
event EGift { CEntityPointer penFrom, CTString strNote, EDamage eDamage, };

class CKeeper : CRationalEntity {
name "Keeper";
properties:
  1 INDEX m_iCount = 0,
  2 FLOAT m_fSpeed = 1.0f,
  3 CTString m_strText = "",
  4 CTFileName m_fnmFile = CTString(""),
  5 CEntityPointer m_penFriend,
  6 FLOAT3D m_vHome = FLOAT3D(0, 0, 0),
  7 enum Phase m_ePhase = PHASE_IDLE,
  8 CSoundObject m_soVoice,
  9 U64 m_ullSerial = 0,
  10 DOUBLE m_dExact = 0,
  [[transient]] 11 INDEX m_iCache = -1,
  {
    CTString m_strOwn;
    CEntityPointer m_penOwn;
    INDEX m_ctPrecaches = 0;
  }
components:
  1 model MODEL_BODY "Models\\Body.mdl",
  2 sound SOUND_HUM "Sounds\\Hum.wav",
functions:
  void Precache() {
    m_ctPrecaches++;
    PrecacheModel(MODEL_BODY);
    PrecacheSound(SOUND_HUM);
  }
  void Write_t(CTStream *pstrm) {
    CRationalEntity::Write_t(pstrm);
    if (m_strOwn == "") { return; }
    pstrm->WriteID_t("OWN1");
    *pstrm << m_strOwn << m_penOwn;
  }
  void Read_t(CTStream *pstrm) {
    CRationalEntity::Read_t(pstrm);
    if (pstrm->AtEOF()) { return; }
    pstrm->ExpectID_t("OWN1");
    *pstrm >> m_strOwn >> m_penOwn;
  }
  void Dress() {
    InitAsModel();
    SetModel(MODEL_BODY);
    StartModelAnim(3, AOF_LOOPING);
    PlaySound(m_soVoice, SOUND_HUM, SOF_LOOP);
  }
procedures:
  Count() {
    SWORD aswSteps[2] = {-3, 4};
    bool bOdd = false;
    long double ldThird = 1.0L / 3;
    CEntityPointer penKept = m_penFriend;
    for (INDEX i = 0; i < 4; i++) {
      counting: autowait(0.1f);
      bOdd = !bOdd;
      CPrintF("#%u step %d %d %d %d %u;", en_ulID, aswSteps[i & 1], bOdd, ldThird * 3 > 0.99, penKept != NULL, IRnd());
    }
    autowait(20.0f);
    CPrintF("#%u late;", en_ulID);
    return EReturn();
  }
  Main() {
    wait() {
      on (EBegin) : { call Count(); }
      on (EGift eGift) : {
        CPrintF("#%u gift '%s' %g;", en_ulID, eGift.strNote, eGift.eDamage.fAmount);
        resume;
      }
      on (EReturn) : { stop; }
    }
    return;
  }
};
