946

class CButton : CEntity {
name "Button";
outputs: OnPress,
procedures:
  Main() { return; }
};
