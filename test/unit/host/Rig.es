#include "journal.h"

event Leave {};
event Ping { int count = 0; es::Ref<CEntity> from; std::string word; };

class Rig {
functions:
  ~Rig() { es::context<Journal>().note("free", es::end_reason(this)); }
  void OnEnd() override {
    CRationalEntity::OnEnd();
    es::context<Journal>().note("end", es::end_reason(this));
  }
  void Read_t(CTStream *) override { es::context<Journal>().note("read"); }
  void OnRestored(es::Restoration how) override { es::context<Journal>().note("restored", how); }
procedures:
  void Main() {
    while (true) {
      defer { es::context<Journal>().note("defer", es::end_reason(this)); }
      waitevent() Leave;
    }
  }
};

trait Lit {
functions:
  void OnRestored(es::Restoration how) { es::context<Journal>().note("trait", how); }
};

class Brittle {
properties:
  es::Ref<Brittle> nobody;
  int steps;
functions:
  void OnEnd() override { if (es::end_reason(this) == es::EndReason::Destroyed) FatalError("in OnEnd"); }
  void OnRestored(es::Restoration) override { FatalError("in OnRestored"); }
  void ReceiveDamage(CEntity *, DamageType, FLOAT, const FLOAT3D &, const FLOAT3D &) override { FatalError("in ReceiveDamage"); }
procedures:
  void Main(bool at_once = false) {
    if (at_once) nobody->steps++;
    wait() {
      on (EBegin) : { resume; }
      on (Leave) : { steps++; nobody->steps++; resume; }
    }
  }
};

// Only `forgetful` keeps its count where a save does not look.
class Pinger {
properties:
  int count;
  { int unsaved; }
procedures:
  void Main(bool forgetful = false) {
    while (count < 3) {
      autowait(0.1f);
      count = forgetful ? ++unsaved : count + 1;
      SendEvent(Ping(count, this, "a \"word\""));
    }
    autowait(1);
    Destroy();
  }
};
