// The patched edition of before.es.
// RUN: %native --class=CTimeout --ticks=1 | count 0
event EGo {};
event EPoke {};
event ENote { [[was("iLevel")]] INDEX iUrgency; INDEX iFloor = 2 };
enum Can { 0 CAN_WALK "", 1 CAN_SWIM "", 2 CAN_FLY "" };
enum Mood { 0 CALM "", 1 SLEEPY "", 2 SCARED "Afraid" };

class CTimeout { procedures: Main() {
  idle: wait(1.0f) { on (EBegin) : { resume; } on (EGo) : { stop; } on (ETimer) : { stop; } }
  CPrintF("woke\n");
  return;
} };
class CDelay { procedures: Main() { const FLOAT fDelay = 0.5f; idle: autowait(fDelay); CPrintF("woke\n"); return; } };
class CUntimed { procedures: Main() { idle: waitevent() EGo; return; } };
class CCall { procedures:
  Rest() { CPrintF("rest\n"); autowait(1.0f); return EReturn(); }
  Main() { [[was("resting")]] autocall Rest() EReturn; CPrintF("rested\n"); return; }
};
class CBegins { procedures:
  Hum() { CPrintF("hum\n"); waitevent() EPoke; return EReturn(); }
  Main() { wait() { on (EBegin) : { call Hum(); } on (EGo) : { stop; } } return; }
};
class CHandler { procedures: Main() {
  wait(2.0f) { on (EBegin) : { resume; } on (EPoke) : { resume; } on (ETimer) : { stop; } } CPrintF("woke\n"); return;
} };
class CWrapped { procedures: Main() { CPrintF("a\n"); if (en_ulID > 0) { autowait(2.0f); } CPrintF("woke\n"); return; } };
class CUnkept { procedures: Main() { FLOAT fDelay = en_ulID; idle: autowait(fDelay); return; } };
class CRemoved { procedures: Main() { CPrintF("a\n"); waitevent(1.0f) ETimer; CPrintF("b\n"); return; } };

class CInert { procedures: Main() { while (TRUE) { autowait(2.0f); CPrintF("blink\n"); } } };
class CMortal : CEntity { procedures: Main() { return; } };
class CWalker { procedures: Walk() { autowait(2.0f); CPrintF("base\n"); return; } Main() { jump Walk(); } };
class COverriding : CWalker { procedures: Walk() : CWalker::Walk { autowait(1.0f); CPrintF("override\n"); return; } };
class COwnMain : CWalker { procedures: [[restartable]] Main() { CPrintF("own\n"); return; } };
class CCaller {
functions: es::Recovery OnLostWait(const es::LostWait &lost) { return lost.is_stale ? es::Recovery::RestartProcedure : es::Recovery::Refuse; }
procedures:
  Patrol() { autowait(2.0f); CPrintF("patrol\n"); return EReturn(); }
  Hunt() { CPrintF("hunt\n"); return EReturn(); }
  Main() { wait() { on (EBegin) : { call Hunt(); } on (EReturn) : { stop; } } return; }
};
class CExtracted { procedures:
  void Rest(int turn) { resting: autowait(1.0f); CPrintF("%d\n", turn); }
  void Main() { for (int i = 0; i < 2; i++) { await Rest(i); } }
};
class CInlined { procedures:
  Main() { INDEX iTurns = 3; iTurns++; resting: autowait(2.0f); CPrintF("%d\n", iTurns); CPrintF("back\n"); return; }
};
class CShared { features "AbstractBaseClass"; procedures: Up() { autowait(2.0f); CPrintF("up!\n"); return; } };
class CUp : CShared { procedures: Main() { jump Up(); } };
class CDown : CShared { procedures: Down() { autowait(2.0f); CPrintF("down!\n"); return; } Main() { jump Down(); } };
class CRewritten { procedures: New() { autowait(3.0f); CPrintF("new\n"); return; } Main() { jump New(); } };

class CSwapped { procedures: Main() {
  for (INDEX j = 0; j < 2; j++) { for (INDEX i = 0; i < 2; i++) { autowait(1.0f); CPrintF("%d%d\n", j, i); } }
  return;
} };
class CDoubtful { procedures: Main() {
  for (INDEX j = 0; j < 2; j++) { for (INDEX i = 0; i < 2; i++) { autowait(1.0f); CPrintF("%d%d\n", i, j); } }
  return;
} };
class CLocals { procedures: Main() {
  INDEX iNew = 5; iNew++; FLOAT fScale = 1.5f; INDEX ctTurns = 0; ctTurns++;
  autowait(2.0f);
  CPrintF("%d\n", iNew); CPrintF("%g %d\n", fScale, ctTurns); return;
} };
class CComputed { procedures: Main() { INDEX iOwn = en_ulID; autowait(2.0f); CPrintF("%d\n", iOwn); return; } };
class CNarrowed { procedures: Main() { UBYTE iBig = 3; iBig++; autowait(2.0f); CPrintF("%d\n", iBig); return; } };
class CParameters { procedures:
  void Step([[was("count")]] int steps, int stride = 2) { autowait(2.0f); CPrintF("%d\n", steps * stride); }
  void Main() { int four = 4; await Step(four); autowait(9.0f); }
};
class CMembers { procedures: Main() { waitevent() ENote eNote; CPrintF("%d %d\n", eNote.iUrgency, eNote.iFloor); return; } };
trait Carrying { properties: INDEX m_iMoved = 0, };
class CValues { traits Carrying;
properties: flags Can m_ulCan = 0, enum Mood m_eGone = CALM, enum Mood m_eRenamed = CALM,
procedures: Main() {
  autowait(2.0f); CPrintF("%d %d %d %d\n", m_ulCan == 1 << CAN_FLY, m_eGone, m_eRenamed, GetTrait<Carrying>()->m_iMoved); return;
} };
class CModelled { components: model MODEL_BODY "new.mdl",
  procedures: Main() { InitAsModel(); SetModel(MODEL_BODY); autowait(2.0f); CPrintF("%s\n", GetModelObject()->GetData()->path()); return; }
};

class CLostArm { procedures: void Main() {
  branch { while (true) { autowait(1.0f); CPrintF("beside\n"); } }
  await Fight();
}
void Fight() { CPrintF("fight\n"); race { { CPrintF("a\n"); waitevent(1.0f) ETimer; CPrintF("b\n"); } waitevent() EGo; } } };
class CLostCallee { procedures:
  [[restartable]] void Aim(int at) { CPrintF("aim %d\n", at); waitevent(1.0f) ETimer; }
  void Main() { branch { await Aim(7); CPrintF("aimed\n"); } autowait(3.0f); CPrintF("done\n"); }
};
class CServer { procedures: int Serve() { CPrintF("serve\n"); waitevent(1.0f) ETimer; return 2; } void Main() {} };
class CClient { procedures: void Main() { auto server = Spawn<CServer>(); int got = await server->Serve(); CPrintF("got %d\n", got); } };
class CCleanups { procedures: void Main() {
  defer { CPrintF("deferred\n"); }
  autowait(2.0f);
  CPrintF("done\n");
} };
class CRaced { procedures: void Main() { race { resting: autowait(2.0f); autowait(1.0f); } CPrintF("done\n"); } };

class CSpelledOut { procedures: Main() {
  CPrintF("a\n"); wait(2.0f) { on (EBegin) : { resume; } on (EGo) : { stop; } on (ETimer) : { stop; } } CPrintF("woke\n"); return;
} };
class CRetyped { procedures: void Look() { autowait(2.0f); } void Main() { await Look(); CPrintF("woke\n"); } };
class CLooped { procedures: Main() { do { autowait(2.0f); } while (en_ulID == 0); CPrintF("woke\n"); return; } };
class CReturned { procedures:
  Look() { autowait(0.5f); return EReturn(); }
  Main() { wait() { on (EBegin) : { call Look(); } on (EGo) : { stop; } on (EReturn) : { stop; } } CPrintF("woke\n"); return; }
};
class CIdling { procedures:
  Look() { while (TRUE) { autowait(2.0f); CPrintF("look\n"); } }
  Main() { wait() { on (EBegin) : { call Look(); } on (EGo) : { stop; } } return; }
};
class CSending { procedures: Main() {
  wait() { on (EBegin) : { SendEvent(EGo()); resume; } on (EGo) : { stop; } } CPrintF("woke\n"); return;
} };
class CHeeding { procedures: Main() {
  wait(0.5f) { on (EBegin) : { resume; } on (EGo) : { stop; } on (ETimer) : { if (en_ulID > 0) { stop; } resume; } }
  CPrintF("woke\n");
  return;
} };
class CBypassed { procedures: Hunt() { waitevent() EGo; return; } Main() { jump Hunt(); while (TRUE) { resting: autowait(2.0f); } } };
class CFinished { procedures: void Work() { while (true) { autowait(0.5f); } } void Main() { await Work(); } };
class CJumping { procedures: More() { waitevent() EGo; return; } Main() { autowait(0.5f); jump More(); } };

class CDemoted : CLiveEntity { procedures: Main() { return; } };
class CSynced { procedures: void Main() { sync { autowait(2.0f); } } };
class CFreed { procedures: void Main() { branch { autowait(0.5f); } resting: autowait(2.0f); waitevent() EGo; } };
class CInterchanged { procedures: Main() {
  for (INDEX j = 0; j < 2; j++) { for (INDEX i = 0; i < 2; i++) { autowait(1.0f); CPrintF("%d%d\n", i, j); } }
  return;
} };
class CWidened { procedures:
  void Step(int count, int stride) { autowait(2.0f); CPrintF("%d\n", count * stride); } void Main() { await Step(4, 3); }
};
class CRecast { procedures: Main() { INDEX ctNew = 4 + en_ulID; autowait(2.0f); CPrintF("%d left\n", ctNew); return; } };
class CReading { procedures:
  Read(ENote eNote) { autowait(2.0f); CPrintF("%d\n", eNote.iFloor); return; } Main() { jump Read(ENote()); }
};

class CTuned { procedures: void Main() { int speed = 5; while (true) { autowait(1.0f); CPrintF("%d\n", speed); } } };
class CBounded { procedures: Main() { for (INDEX i = 0; i != 3; i++) { autowait(0.25f); CPrintF("%d\n", i); } return; } };
class CDisplaced { procedures: Main() {
  CPrintF("open\n"); CPrintF("close\n"); CPrintF("arm\n"); autowait(2.0f); CPrintF("explode\n"); return;
} };
class CPolling { procedures: void Main() { idle: waituntil(en_ulID > 0); CPrintF("woke\n"); } };
class CEarly { procedures: Main() { if (en_ulID > 0) { autowait(2.0f); } waitevent() EGo; return; } };
class CLonger { procedures: Main() { autowait(0.2f); waitevent() EGo; return; } };
class CArgued { procedures:
  void Walk(int speed) { while (true) { autowait(1.0f); CPrintF("%d\n", speed); } }
  void Main() { await Walk(5); }
};
class CDoubled { procedures:
  void Rest(int n) { resting: autowait(2.0f); CPrintF("%d\n", n); }
  void Main() { int n = en_ulID + 3; await Rest(n * 2); }
};
class CRedeferred { procedures: void Main() { CPrintF("show\n"); defer { CPrintF("hide\n"); } autowait(2.0f); } };
class CRebranched { procedures: void Main() { branch { autowait(3.0f); CPrintF("alarm\n"); } autowait(4.0f); } };
class CRecalled { procedures:
  Look() { autowait(0.5f); return EReturn(); }
  Leave() { waitevent() EPoke; return EGo(); }
  Main() { wait() { on (EBegin) : { call Leave(); } on (EGo) : { stop; } } return; }
};
class CForked { procedures: Main() {
  CPrintF("a\n"); if (en_ulID > 0) { autowait(2.0f); } else { autowait(1.0f); } CPrintF("b\n"); autowait(0.5f); CPrintF("c\n"); return;
} };
class CSibling { procedures: Main() {
  wait(3.0f) { on (ETimer) : { stop; } }
  wait(2.0f) { on (EPoke) : { resume; } on (ETimer) : { stop; } }
  CPrintF("woke\n"); return;
} };
class CCounted { procedures: Main() { INDEX ctLives = 3; ctLives--; autowait(2.0f); CPrintF("%d\n", ctLives); return; } };
class COracle { procedures:
  int Answer() { autowait(2.0f); return 1; }
  [[was("Tell")]] int Reply() { autowait(2.5f); return 3; }
  void Main() {}
};
class CAsking { procedures: void Main() { auto other = Spawn<COracle>(); int got = await other->Answer(); CPrintF("%d\n", got); } };
class CTold { procedures: void Main() { auto other = Spawn<COracle>(); int got = await other->Reply(); CPrintF("%d\n", got); } };

class CGated { properties: 1 BOOL m_bOpen = TRUE, procedures: Main() {
  wait() { on (EBegin) : { if (m_bOpen) { stop; } resume; } } CPrintF("woke\n"); return;
} };
class CArming { properties: 1 BOOL m_bArmed = FALSE, procedures:
  Hum() { waitevent() EPoke; return EReturn(); }
  Main() { wait() { on (EBegin) : { m_bArmed = TRUE; call Hum(); } on (EGo) : { if (m_bArmed) { stop; } resume; } } return; }
};
class CExpired { properties: 1 INDEX m_ctKeys = 1, procedures: Main() {
  wait(0.5f) { on (ETimer) : { if (m_ctKeys > 0) { stop; } resume; } } CPrintF("woke\n"); return;
} };
class CTicking { properties: 1 INDEX m_ctKeys = 1, procedures: Main() {
  wait(2.0f) { on (ETimer) : { if (m_ctKeys > 0) { stop; } resume; } } CPrintF("woke\n"); return;
} };
class CQuiet { procedures:
  Buzz() { autowait(2.0f); return EReturn(); }
  Main() { wait() { on (EBegin) : { call Buzz(); } on (EReturn) : { stop; } } CPrintF("woke\n"); return; }
};
class CJoined { procedures: void Main() { sync { { autowait(0.5f); CPrintF("a\n"); waitevent() EPoke; } waitevent() EGo; } } };
class CTouring { procedures: void Main() {
  for (int stop_at : std::vector<int>{7, 8, 9}) { autowait(1.0f); CPrintF("%d\n", stop_at); }
} };
class CRouted { procedures: void Main() {
  std::vector<int> route{7, 8, 9}; for (int at : route) { autowait(1.0f); CPrintF("%d\n", at); }
} };
class CRespelled { procedures: void Main() {
  std::vector<int> path{1, 2}; for (int at : path) { autowait(1.0f); CPrintF("%d\n", at); }
} };

class CBare { properties: flags Can m_ulCan = 0, INDEX m_iNew = 0,
  procedures: Main() { m_ulCan = 1 << CAN_FLY; autowait(2.0f); return; }
};
class CTelling { properties: flags Can m_ulCan = 0, enum Can m_eBest = CAN_FLY,
  procedures: Main() { m_ulCan = 1 << CAN_FLY; autowait(2.0f); return; }
};
