// The classes of after.es whose saves are refused, each as the refusal says to write it.
// RUN: %native --class=CUnkept --ticks=1 | count 0
event EGo {};
event ENote { INDEX iFloor = 2 };

class CUnkept { procedures: Main() { idle: autowait(en_ulID); CPrintF("woke\n"); return; } };
class CRemoved { procedures: Main() { CPrintF("a\n"); [[was("1@9b1a58fd")]] waitevent(1.0f) ETimer; CPrintF("b\n"); return; } };
class CRewritten { procedures: [[was("Old")]] New() { autowait(3.0f); CPrintF("new\n"); return; } Main() { jump New(); } };
class CDoubtful { procedures: Main() {
  for ([[was("i")]] INDEX j = 0; j < 2; j++) { for ([[was("j")]] INDEX i = 0; i < 2; i++) { autowait(1.0f); CPrintF("%d%d\n", i, j); } }
  return;
} };
class CComputed { procedures: Main() { INDEX iOwn = 9; iOwn = en_ulID; autowait(2.0f); CPrintF("%d\n", iOwn); return; } };
class CNarrowed { procedures: Main() { INDEX iBig = 299; iBig++; UBYTE iSmall = 3; autowait(2.0f); CPrintF("%d %d\n", iBig, iSmall); return; } };
class CLostArm { procedures: void Main() {
  branch { while (true) { autowait(1.0f); CPrintF("beside\n"); } }
  await Fight();
}
[[restartable]] void Fight() { CPrintF("fight\n"); race { { CPrintF("a\n"); waitevent(1.0f) ETimer; CPrintF("b\n"); } waitevent() EGo; } } };
class CServer { procedures: int Serve() { CPrintF("serve\n"); [[was("1@1d9f82b3")]] waitevent(1.0f) ETimer; return 2; } void Main() {} };
class CClient { procedures: void Main() { auto server = Spawn<CServer>(); int got = await server->Serve(); CPrintF("got %d\n", got); } };
class CDemoted : CRationalEntity { procedures: [[restartable]] Main() { CPrintF("anew\n"); return; } };
class CSynced { procedures: [[restartable]] void Main() { sync { autowait(2.0f); } CPrintF("done\n"); } };
class CFreed { procedures: [[restartable]] void Main() { branch { autowait(0.5f); } resting: autowait(2.0f); CPrintF("done\n"); } };
class CInterchanged { procedures: Main() {
  for ([[was("j")]] INDEX j = 0; j < 2; j++) { for ([[was("i")]] INDEX i = 0; i < 2; i++) { autowait(1.0f); CPrintF("%d%d\n", i, j); } }
  return;
} };
class CWidened { procedures:
  void Step(int count, int stride = 3) { autowait(2.0f); CPrintF("%d\n", count * stride); } void Main() { await Step(4, 3); }
};
class CRecast { procedures: Main() { [[was("iOld")]] INDEX ctNew = 4 + en_ulID; autowait(2.0f); CPrintF("%d left\n", ctNew); return; } };
class CReading { procedures:
  [[restartable]] Read(ENote eNote) { autowait(2.0f); CPrintF("%d\n", eNote.iFloor); return; } Main() { jump Read(ENote()); }
};
class CDisplaced { procedures: Main() {
  CPrintF("open\n"); CPrintF("close\n"); CPrintF("arm\n"); [[was("1@1c98b866")]] autowait(2.0f); CPrintF("explode\n"); return;
} };
class CDoubled { procedures:
  void Rest([[was("n")]] int n) { resting: autowait(2.0f); CPrintF("%d\n", n); }
  void Main() { int n = en_ulID + 3; await Rest(n + 0); }
};
