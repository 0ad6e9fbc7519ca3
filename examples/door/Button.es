// A button that triggers its target, and then ignores presses for a moment.
101
uses "Door";

event EPress {};

class CButton : CRationalEntity {
name "Button";
features "HasTarget";

properties:
  1 CEntityPointer m_penTarget "Target" 'T',

procedures:
  Main() {
    InitAsModel();
    while (TRUE) {
      waitevent() EPress;
      CPrintF("button: click\n");
      m_penTarget->SendEvent(ETrigger());
      wait(0.5f) {
        on (EBegin) : { resume; }
        on (EPress) : { CPrintF("button: still pressed in\n"); resume; }
        on (ETimer) : { stop; }
      }
    }
  }
};
