// The class that gets the world's hooks.
209
uses "Probe";

%{
void CWorldBase_OnEndClass() { CPrintF("class end;"); }
void CWorldBase_OnWorldInit(CWorld *) { CPrintF("world init;"); }
void CWorldBase_OnWorldRender(CWorld *) { CPrintF("world render;"); }
void CWorldBase_OnWorldEnd(CWorld *) { CPrintF("world end;"); }
void CWorldBase_OnWorldTick(CWorld *pwo) {
  CPrintF("world tick;");
  CEntity *penFirst = pwo->EntityFromID(1);
  if (IsOfClass(penFirst, "Probe")) {
    ENote eNote;
    eNote.strText = "sent by the hook";
    penFirst->SendEvent(eNote);
  }
}
%}

class CWorldBase : CEntity {
name "WorldBase";
features "ImplementsOnEndClass", "ImplementsOnWorldInit", "ImplementsOnWorldTick", "ImplementsOnWorldRender",
         "ImplementsOnWorldEnd";
procedures:
  Main() { return; }
};
