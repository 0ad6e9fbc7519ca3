// An entity that runs whatever a test gives it, in each of the places where a script's code can run.
200
uses "host_types";

event ERun { Action action };
event ENote { CTString strText, CEntityPointer penAbout };

class CProbe : CRationalEntity {
name "Probe";
thumbnail "Thumbnails\\Probe.tbn";
features "HasName", "HasTarget", "IsTargetable";
properties:
  1 CTString m_strName "Name" 'N' = "",
  2 CEntityPointer m_penTarget "Target" 'T',
  3 INDEX m_iValue "Value" = 7,
  {
    INDEX m_ctStarts;
    INDEX m_ctEnds;
    INDEX m_ctPrecaches;
    INDEX m_iValueAtStart;
    INDEX m_iValueAtEnd;
    Action m_onStart;
    Action m_onTimer;
    Action m_onEnd;
    Action m_onFree;
    CEntityPointer m_penHidden;
    CListNode m_lnInList;
  }

functions:
  void ~CProbe(void) {
    if (m_onFree) { m_onFree(); }
  }
  void Precache(void) { m_ctPrecaches++; }
  void OnEnd(void) {
    m_ctEnds++;
    m_iValueAtEnd = m_iValue;
    CRationalEntity::OnEnd();
    if (m_onEnd) { m_onEnd(); }
  }

procedures:
  Main() {
    m_ctStarts++;
    m_iValueAtStart = m_iValue;
    if (m_onStart) { m_onStart(); }
    wait() { // the probe's wait
      on (EBegin) : { resume; }
      on (ERun eRun) : { eRun.action(); resume; }
      on (ENote eNote) : { CPrintF("%s;", eNote.strText); resume; }
      on (ETimer) : {
        if (m_onTimer) { m_onTimer(); } else { CPrintF("#%d@%d;", en_ulID, INDEX(_pTimer->TickCount())); }
        resume;
      }
      on (ETeleport) : { CPrintF("teleported;"); resume; }
      on (EDamage eDamage) : { CPrintF("damage %g, health %g;", eDamage.fAmount, GetHealth()); resume; }
      on (EDeath eDeath) : {
        CPrintF("death by %g from #%d;", eDeath.eLastDamage.fAmount, eDeath.eLastDamage.penInflictor->en_ulID);
        resume;
      }
    }
    return;
  }
};
