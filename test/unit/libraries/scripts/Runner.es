947

// A player whose every step depends on its actions, on gravity, on the others, on sines and on chance.
class CRunner : CPlayerEntity {
name "Runner";
properties:
  1 FLOAT m_fScore = 0.0f,
  2 INDEX m_ctActions = 0,
functions:
  void ApplyAction(const CPlayerAction &pa, FLOAT) {
    m_ctActions++;
    SetDesiredTranslation(pa.pa_vTranslation);
    SetDesiredRotation(pa.pa_aRotation);
    if (pa.pa_ulButtons & 1) { m_fScore += FRnd() * Sin(GetPlacement().pl_OrientationAngle(1)) + 0.1f * m_fScore / 7; }
    if (Abs(m_fScore) > 1000) { m_fScore = 0; }
  }
  void Disconnect(void) {
    CPrintF("%s left; ", GetPlayerName());
    Destroy();
  }
procedures:
  Main() {
    InitAsModel();
    SetCollisionBox(FLOATaabbox3D(FLOAT3D(-0.5f, 0, -0.5f), FLOAT3D(0.5f, 2, 0.5f)));
    SetPhysicsFlags(EPF_MOVABLE | EPF_TRANSLATEDBYGRAVITY | EPF_ONBLOCK_CLIMBORSLIDE);
    Teleport(CPlacement3D(FLOAT3D(2 * GetMyPlayerIndex(), 1, 0), ANGLE3D(0, 0, 0)));
    for (INDEX iLap = 0; TRUE; iLap++) {
      wait(0.5f + FRnd()) {
        on (EBegin) : { resume; }
        on (ETouch) : { m_fScore += iLap % 3; resume; }
        on (ETimer) : { stop; }
      }
    }
  }
};
