100

// What the window draws: the entity's collision box, in this colour.
trait Looks {
properties:
  1 COLOR m_colBody "Colour" = C_GRAY | CT_OPAQUE,
  // A bar shows how much of this is left. 0 means no bar.
  2 FLOAT m_fFullHealth "Full health" = 0.0f,
};
