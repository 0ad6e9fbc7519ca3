// An entity that rests two frames deep, with kept locals and a timer. It has the highest id there is.
32767

event EHalt {};

class CWalker : CRationalEntity {
name "Walker";
features "HasName";
properties:
  1 CTString m_strName = "",
  2 CEntityPointer m_penFriend,

procedures:
  Walk() {
    CEntityPointer penCompanion = m_penFriend;
    for (INDEX iStep = 1; iStep <= 3; iStep++) {
      autowait(0.1f); // between steps
      CPrintF("#%d step %d with #%d;", en_ulID, iStep, penCompanion == NULL ? 0 : penCompanion->en_ulID);
    }
    return EReturn();
  }

  Main() {
    InitAsModel();
    wait() { // while walking
      on (EBegin) : { call Walk(); }
      on (EReturn) : { stop; }
      on (EHalt) : { stop; }
    }
    return;
  }
};
