// Sleeps again and again, and says when it wakes.
class Napper {
properties:
  float seconds;
  int64_t firstWaking;

procedures:
  void Main() {
    while (true) {
      autowait(seconds);
      if (firstWaking == 0) firstWaking = _pTimer->TickCount();
      CPrintF("%d;", en_ulID);
    }
  }
};
