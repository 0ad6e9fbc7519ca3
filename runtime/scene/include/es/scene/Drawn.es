// For an entity that was drawn in a level editor. Nothing here is public.
32011

trait Drawn {
properties:
  // The orientation at which its box keeps to the world's axes.
  1 ANGLE3D m_aUnturned = ANGLE3D(0, 0, 0),
};
