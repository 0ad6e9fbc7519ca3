905
trait Drifting {
properties:
  1 FLOAT3D m_vPosition = FLOAT3D(0, 0, 0),
  2 FLOAT3D m_vVelocity = FLOAT3D(1, 2, 3),

functions:
  void OnUpdate(void) { m_vPosition += m_vVelocity * 0.05f; }
};
