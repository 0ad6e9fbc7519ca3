// An entity that takes its state machine to the limits, on request.
202
uses "host_types";

event ESpin {};
event EJumpForEver {};
event EDescend { INDEX ctLevels };
event ERepeat { INDEX ctTimes };
event EPerform { Action action };
event ENudge {};
event ESleep { FLOAT tmDelay };
event EShip { Freight freight };
event ELabel { CTString strText };

class CMachine : CRationalEntity {
name "Machine";
properties:
  1 INDEX m_ctDone = 0,
  {
    StackGauge m_gauge;
  }

procedures:
  Spin() {
    while (m_ctDone >= 0) { // spins
      if (m_ctDone > 0) { autowait(1.0f); }
    }
    return EReturn();
  }

  JumpForEver() { jump JumpForEver(); } // jumps for ever

  Descend(EDescend eDescend) {
    m_gauge.mark();
    if (eDescend.ctLevels > 0) {
      EDescend eNext;
      eNext.ctLevels = eDescend.ctLevels - 1;
      autocall Descend(eNext) EReturn;
    } else {
      waitevent() ENudge;
    }
    m_gauge.mark();
    m_ctDone++;
    return EReturn();
  }

  Count() {
    m_gauge.mark();
    m_ctDone++;
    return EReturn();
  }

  Repeat(ERepeat eRepeat) {
    for (INDEX ctLeft = eRepeat.ctTimes; ctLeft > 0; ctLeft--) {
      autocall Count() EReturn;
    }
    return EReturn();
  }

  // Runs an action from a handler, between two uses of a kept local.
  Keep() {
    CTString strKept = "a text too long to be stored within the string";
    wait() {
      on (EBegin) : { resume; }
      on (EPerform ePerform) : { ePerform.action(); CPrintF("%s;", strKept); resume; }
      on (ENudge) : { stop; }
    }
    autowait(1.0f);
    return EReturn();
  }

  Perform(EPerform ePerform) { // performs
    // An event that the action delivers to this entity enters here again, without an action.
    if (ePerform.action) { ePerform.action(); }
    return EReturn();
  }

  Sleep(ESleep eSleep) { // sleeps
    autowait(eSleep.tmDelay);
    CPrintF("woke@%d;", INDEX(_pTimer->TickCount()));
    return EReturn();
  }

  Unload(EShip eShip) {
    m_ctDone = eShip.freight.back();
    return EReturn();
  }

  Shout(ELabel eLabel) {
    ELabel eLouder;
    eLouder.strText = eLabel.strText + "!";
    jump Say(eLouder);
  }

  Say(ELabel eLabel) {
    CPrintF("%s;", eLabel.strText);
    return EReturn();
  }

  Main() {
    wait() {
      on (EBegin) : { resume; }
      on (EReturn) : { resume; }
      on (ESpin) : { call Spin(); }
      on (EJumpForEver) : { call JumpForEver(); }
      on (EDescend eDescend) : { call Descend(eDescend); }
      on (ERepeat eRepeat) : { call Repeat(eRepeat); }
      on (ENudge) : { call Keep(); }
      on (EPerform ePerform) : { call Perform(ePerform); }
      on (ESleep eSleep) : { call Sleep(eSleep); }
      on (EShip eShip) : { call Unload(eShip); }
      on (ELabel eLabel) : { call Shout(eLabel); }
    }
    return;
  }
};
