#include <glm/vec2.hpp>

ES_FIELDS(glm::vec2, x, y)

// Two bodies have begun to touch. Each gets one.
event Touch { es::Ref<Body> other; };

// A box that Box2D moves. All that it takes to make that box again is in the properties, and so in every save.
class Body {
properties:
  glm::vec2 position;
  glm::vec2 halfSize = glm::vec2(0.5f);
  glm::vec2 velocity;
  float angle;
  float spin;
  float density; // 0 is fixed in place
  char glyph = '#';
  std::set<es::Ref<Body>> touching;
  bool isSolid;

functions:
  // Gives the entity its box. From then on the engine keeps the properties up to date.
  void Appear();
  void OnEnd() override;
  void OnRestored(es::Restoration) override;

procedures:
  void Main() { Appear(); }
};
