960

// What each gets depends on the order of the updates.
trait Gambling {
properties:
  [[networked]] 1 FLOAT m_fWinnings = 0.0f,
functions:
  void OnUpdate(void) { m_fWinnings += GetEntity()->FRnd(); }
};
