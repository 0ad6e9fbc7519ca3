// A machine whose events all pass through an override of HandleEvent.
203
uses "Machine";

class CFiltered : CMachine {
name "Filtered";
properties:
  1 BOOL m_bLogs = FALSE,
  2 INDEX m_iSwallowedCode = 0,

functions:
  BOOL HandleEvent(const CEntityEvent &ee) {
    if (m_bLogs) { CPrintF("<%s>", es::event_name(ee)); }
    if (ee.ee_slEvent == m_iSwallowedCode) { return TRUE; }
    return CMachine::HandleEvent(ee);
  }

procedures:
  Main() { jump CMachine::Main(); }
};
