// The shipped edition of many small classes. after.es patches each in one way, and mended.es follows the advice of
// each refusal. The .test files here save a class at tick 30, which is halfway through most of these waits.
// RUN: %native --class=CTimeout --ticks=1 | count 0
event EGo {};
event EPoke {};
event ENote { INDEX iLevel };
enum Can { 0 CAN_SWIM "", 1 CAN_FLY "", 2 CAN_DIG "" };
enum Mood { 0 CALM "", 1 ANGRY "", 2 AFRAID "Afraid" };

// waits.test
class CTimeout { procedures: Main() { idle: wait() { on (EBegin) : { resume; } on (EGo) : { stop; } } return; } };
class CDelay { procedures: Main() { idle: waitevent() EGo; return; } };
class CUntimed { procedures: Main() { idle: autowait(2.0f); return; } };
class CCall { procedures: Main() { resting: autowait(2.0f); CPrintF("rested\n"); return; } };
class CBegins { procedures: Main() { wait() { on (EBegin) : { resume; } on (EGo) : { stop; } } return; } };
class CHandler { procedures: Main() { wait(2.0f) { on (EBegin) : { resume; } on (ETimer) : { stop; } } CPrintF("woke\n"); return; } };
class CWrapped { procedures: Main() { CPrintF("a\n"); autowait(2.0f); CPrintF("woke\n"); return; } };
class CUnkept { procedures: Main() { idle: waitevent() EGo; return; } };
class CRemoved { procedures: Main() { CPrintF("a\n"); autowait(2.0f); CPrintF("b\n"); return; } };

// procedures.test
class CInert : CEntity { procedures: Main() { return; } };
class CMortal { procedures: Main() { SetHealth(5); return; } };
class CWalker { procedures: Walk() { autowait(2.0f); CPrintF("base\n"); return; } Main() { jump Walk(); } };
class COverriding : CWalker {};
class COwnMain : CWalker {};
class CCaller { procedures:
  Patrol() { autowait(2.0f); CPrintF("patrol\n"); return EReturn(); }
  Main() { wait() { on (EBegin) : { call Patrol(); } on (EReturn) : { stop; } } return; }
};
class CExtracted { procedures: void Main() { for (int i = 0; i < 2; i++) { resting: autowait(1.0f); CPrintF("%d\n", i); } } };
class CInlined { procedures:
  Rest() { INDEX iTurns = 3; iTurns++; resting: autowait(2.0f); CPrintF("%d\n", iTurns); return EReturn(); }
  Main() { autocall Rest() EReturn; CPrintF("back\n"); return; }
};
class CShared { features "AbstractBaseClass"; procedures: Down() { autowait(2.0f); CPrintF("down\n"); return; } };
class CUp : CShared { procedures: Up() { autowait(2.0f); CPrintF("up\n"); return; } Main() { jump Up(); } };
class CDown : CShared { procedures: Main() { jump Down(); } };
class CRewritten { procedures: Old() { autowait(2.0f); CPrintF("old\n"); return; } Main() { jump Old(); } };

// values.test
class CSwapped { procedures: Main() {
  for (INDEX i = 0; i < 2; i++) { for (INDEX j = 0; j < 2; j++) { autowait(1.0f); CPrintF("%d%d\n", i, j); } }
  return;
} };
class CDoubtful { procedures: Main() {
  for (INDEX i = 0; i < 2; i++) { for (INDEX j = 0; j < 2; j++) { autowait(1.0f); CPrintF("%d%d\n", i, j); } }
  return;
} };
class CLocals { procedures: Main() { INDEX iOld = 5; iOld++; autowait(2.0f); CPrintF("%d\n", iOld); return; } };
class CComputed { procedures: Main() { autowait(2.0f); return; } };
class CNarrowed { procedures: Main() { INDEX iBig = 299; iBig++; autowait(2.0f); CPrintF("%d\n", iBig); return; } };
class CParameters { procedures: void Step(int count) { autowait(2.0f); CPrintF("%d\n", count); } void Main() { int four = 4; await Step(four); autowait(9.0f); } };
class CMembers { functions: void Write_t(CTStream *) { ENote eNote; eNote.iLevel = 3; SendEvent(eNote); }
  procedures: Main() { waitevent() ENote eNote; CPrintF("%d\n", eNote.iLevel); return; }
};
class CValues {
properties: flags Can m_ulCan = 0, enum Mood m_eGone = CALM, enum Mood m_eRenamed = CALM, INDEX m_iMoved = 0,
procedures: Main() { m_ulCan = 1 << CAN_FLY | 1 << CAN_DIG; m_eGone = ANGRY; m_eRenamed = AFRAID; m_iMoved = 8; autowait(2.0f); return; }
};
class CModelled { components: model MODEL_BODY "old.mdl",
  procedures: Main() { InitAsModel(); SetModel(MODEL_BODY); autowait(2.0f); return; }
};

// strands.test
class CLostArm { procedures: void Main() {
  branch { while (true) { autowait(1.0f); CPrintF("beside\n"); } }
  await Fight();
}
void Fight() { CPrintF("fight\n"); race { { CPrintF("a\n"); autowait(2.0f); CPrintF("b\n"); } waitevent() EGo; } } };
class CLostCallee { procedures:
  void Aim(int at) { CPrintF("aim %d\n", at); autowait(2.0f); }
  void Main() { branch { await Aim(7); CPrintF("aimed\n"); } autowait(3.0f); CPrintF("done\n"); }
};
class CServer { procedures: int Serve() { CPrintF("serve\n"); autowait(2.0f); return 1; } void Main() {} };
class CClient { procedures: void Main() { auto server = Spawn<CServer>(); int got = await server->Serve(); CPrintF("got %d\n", got); } };
class CCleanups { procedures: void Main() {
  branch { while (true) { autowait(0.25f); CPrintF("old branch\n"); } }
  autowait(2.0f);
  CPrintF("done\n");
} };
class CRaced { procedures: void Main() { resting: autowait(2.0f); CPrintF("done\n"); } };

// callees.test
class CSpelledOut { procedures: Main() { CPrintF("a\n"); autowait(2.0f); CPrintF("woke\n"); return; } };
class CRetyped { procedures:
  Look() { autowait(2.0f); return EReturn(); }
  Main() { autocall Look() EReturn; CPrintF("woke\n"); return; }
};
class CLooped { procedures: Main() { autowait(2.0f); CPrintF("woke\n"); return; } };
class CReturned { procedures:
  Look() { autowait(0.5f); return EReturn(); }
  Main() { wait() { on (EBegin) : { call Look(); } on (EGo) : { stop; } } CPrintF("woke\n"); return; }
};
class CIdling { procedures:
  Look() { autowait(0.5f); return EReturn(); }
  Main() { wait() { on (EBegin) : { call Look(); } on (EGo) : { stop; } } return; }
};
class CSending { procedures: Main() { wait() { on (EBegin) : { resume; } on (EGo) : { stop; } } CPrintF("woke\n"); return; } };
class CHeeding { procedures: Main() { wait(0.5f) { on (EBegin) : { resume; } on (EGo) : { stop; } } CPrintF("woke\n"); return; } };
class CBypassed { procedures: Main() { while (TRUE) { resting: autowait(2.0f); } } };
class CFinished { procedures: void Work() { autowait(0.5f); } void Main() { await Work(); } };
class CJumping { procedures: Main() { autowait(0.5f); return; } };

// advice.test
class CDemoted { procedures: Main() { autowait(2.0f); CPrintF("woke\n"); return; } };
class CSynced { procedures: void Main() { sync { autowait(2.0f); waitevent() EGo; } } };
class CFreed { procedures: void Main() { branch { resting: autowait(2.0f); } waitevent() EGo; } };
class CInterchanged { procedures: Main() {
  for (INDEX i = 0; i < 2; i++) { for (INDEX j = 0; j < 2; j++) { autowait(1.0f); CPrintF("%d%d\n", i, j); } }
  return;
} };
class CWidened { procedures: void Step(int count) { autowait(2.0f); CPrintF("%d\n", count); } void Main() { await Step(4); } };
class CRecast { procedures: Main() { INDEX iOld = en_ulID + 4; autowait(2.0f); CPrintF("%d\n", iOld); return; } };
class CReading { procedures: Read(ENote eNote) { autowait(2.0f); return; } Main() { jump Read(ENote()); } };

// tuning.test
class CTuned { procedures: void Main() { int speed = 2; while (true) { autowait(1.0f); CPrintF("%d\n", speed); } } };
class CBounded { procedures: Main() { for (INDEX i = 0; i != 10; i++) { autowait(0.25f); CPrintF("%d\n", i); } return; } };
class CDisplaced { procedures: Main() {
  CPrintF("open\n"); autowait(2.0f); CPrintF("close\n"); CPrintF("arm\n"); CPrintF("explode\n"); return;
} };
class CPolling { procedures: void Main() { idle: autowait(60.0f); CPrintF("woke\n"); } };
class CEarly { procedures: Main() { if (en_ulID > 0) { return; } waitevent() EGo; return; } };
class CLonger { procedures: Main() { autowait(0.1f); return; } };
class CArgued { procedures:
  void Walk(int speed) { while (true) { autowait(1.0f); CPrintF("%d\n", speed); } }
  void Main() { await Walk(2); }
};
class CDoubled { procedures:
  void Main() { int n = en_ulID + 3; resting: autowait(2.0f); CPrintF("%d\n", n * 2); }
};
class CRedeferred { procedures: void Main() { CPrintF("lock\n"); defer { CPrintF("unlock\n"); } autowait(2.0f); } };
class CRebranched { procedures: void Main() { branch { autowait(0.5f); CPrintF("hum\n"); } autowait(4.0f); } };
class CRecalled { procedures:
  Look() { autowait(0.5f); return EReturn(); }
  Leave() { waitevent() EPoke; return EGo(); }
  Main() { wait() { on (EBegin) : { call Look(); } on (EGo) : { stop; } } return; }
};
class CForked { procedures: Main() {
  CPrintF("a\n"); autowait(2.0f); CPrintF("b\n"); autowait(0.5f); CPrintF("c\n"); return;
} };
class CSibling { procedures: Main() {
  wait(3.0f) { on (ETimer) : { stop; } }
  wait(2.0f) { on (ETimer) : { stop; } }
  CPrintF("woke\n"); return;
} };
class CCounted { procedures: Main() { INDEX ctLives = 9; ctLives--; autowait(2.0f); CPrintF("%d\n", ctLives); return; } };
class COracle { procedures:
  int Ask() { autowait(2.0f); return 1; }
  int Tell() { autowait(2.5f); return 2; }
  void Main() {}
};
class CAsking { procedures: void Main() { auto other = Spawn<COracle>(); int got = await other->Ask(); CPrintF("%d\n", got); } };
class CTold { procedures: void Main() { auto other = Spawn<COracle>(); int got = await other->Tell(); CPrintF("%d\n", got); } };

// handlers.test
class CGated { properties: 1 BOOL m_bOpen = TRUE, procedures: Main() {
  wait() { on (EBegin) : { if (!m_bOpen) { stop; } resume; } } CPrintF("woke\n"); return;
} };
class CArming { properties: 1 BOOL m_bArmed = FALSE, procedures:
  Hum() { waitevent() EPoke; return EReturn(); }
  Main() { wait() { on (EBegin) : { call Hum(); } on (EGo) : { if (m_bArmed) { stop; } resume; } } return; }
};
class CExpired { properties: 1 INDEX m_ctKeys = 1, procedures: Main() {
  wait(0.5f) { on (ETimer) : { if (m_ctKeys > 1) { stop; } resume; } } CPrintF("woke\n"); return;
} };
class CTicking { properties: 1 INDEX m_ctKeys = 1, procedures: Main() {
  wait(2.0f) { on (ETimer) : { if (m_ctKeys > 1) { stop; } resume; } } CPrintF("woke\n"); return;
} };
class CQuiet { procedures:
  Hum() { autowait(2.0f); return EReturn(); }
  Main() { wait() { on (EBegin) : { call Hum(); } on (EReturn) : { stop; } } CPrintF("woke\n"); return; }
};
class CJoined { procedures: void Main() { sync { { autowait(0.5f); CPrintF("a\n"); } waitevent() EGo; } } };
class CTouring { procedures: void Main() {
  for (int stop_at : std::vector<int>{1, 2}) { autowait(1.0f); CPrintF("%d\n", stop_at); }
} };
class CRouted { procedures: void Main() {
  std::vector<int> route{1, 2}; for (int at : route) { autowait(1.0f); CPrintF("%d\n", at); }
} };
class CRespelled { procedures: void Main() {
  std::vector<int> route{1, 2}; for (int at : route) { autowait(1.0f); CPrintF("%d\n", at); }
} };

// old_flags.test
class CBare { properties: flags Can m_ulCan = 0, procedures: Main() { m_ulCan = 1 << CAN_FLY; autowait(2.0f); return; } };
class CTelling { properties: flags Can m_ulCan = 0, enum Can m_eBest = CAN_FLY,
  procedures: Main() { m_ulCan = 1 << CAN_FLY; autowait(2.0f); return; }
};
