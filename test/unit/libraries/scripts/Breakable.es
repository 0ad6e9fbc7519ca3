944

trait Breakable {
properties:
  [[networked]] 1 FLOAT m_fHealth "Health" = 10.0f,
outputs: OnBreak,
inputs:
  Break() {
    OnBreak(activator);
    GetEntity()->Destroy();
  }
};
