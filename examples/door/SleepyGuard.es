// A guard who needs a moment before reacting like any other.
103
uses "Guard";

class CSleepyGuard : CGuard {
name "Sleepy guard";

procedures:
  React() : CGuard::React {
    CPrintF("guard: mm?\n");
    autowait(0.5f);
    jump CGuard::React();
  }
};
