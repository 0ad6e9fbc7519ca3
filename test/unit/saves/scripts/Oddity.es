// Does what makes saving and loading hard. It is also the class that gets the world's hooks.
802

%{
void COddity_OnWorldInit(CWorld *) { CPrintF("world init;"); }
void COddity_OnWorldTick(CWorld *) { CPrintF("world tick;"); }
%}

event ERaw { INDEX iFine, const char *strRaw, };

class COddity : CRationalEntity {
name "WorldBase";
features "ImplementsOnWorldInit", "ImplementsOnWorldTick";
properties:
  1 INDEX m_iDrawn = IRnd(),
  2 BOOL m_bMisreads = FALSE,
functions:
  void COddity() { SendEvent(ETeleport()); }
  void OnEnd() { CPrintF("end;"); }
  void Read_t(CTStream *pstrm) {
    if (m_bMisreads) { pstrm->ExpectID_t("NONE"); }
    SendEvent(EWouldFall());
  }
procedures:
  Main() {
    wait() {
      on (EBegin) : { resume; }
      on (ETeleport) : { CPrintF("from the constructor;"); resume; }
      on (EWouldFall) : { CPrintF("from Read_t;"); resume; }
    }
  }
};
