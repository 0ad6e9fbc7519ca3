942
uses "Witness";

class CLift : CMovableBrushEntity {
name "Lift";
traits Witness;
procedures:
  Main() {
    InitAsBrush();
    SetPhysicsFlags(EPF_MOVABLE | EPF_ABSOLUTETRANSLATE | EPF_NOACCELERATION | EPF_ONBLOCK_PUSH);
    return;
  }
};
