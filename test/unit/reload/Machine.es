#include "probe.h"

event Poke { bool breaks = false; };

// The program's own script, which those of the library derive from.
class Machine {
functions:
  void OnRestored(es::Restoration how) override { es::context<Probe>().reloads += how == es::Restoration::Reload; }
procedures:
  int Next(int number) {
    autowait(0);
    return number + 1;
  }
  void Main() { waitevent() Poke; }
};
