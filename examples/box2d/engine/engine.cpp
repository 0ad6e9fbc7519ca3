#include "engine.h"

#include "Body.h"
#include "engine_entities.h"

#include <es/system.h>

#include <box2d/box2d.h>
#include <glm/common.hpp>

void Body::Appear() {
  isSolid = true;
  es::context<Engine>().add(*this);
}

void Body::OnEnd() {
  CRationalEntity::OnEnd();
  // After a load the engine drops all boxes at once.
  if (es::end_reason(this) == es::EndReason::Replaced) return;
  isSolid = false;
  es::context<Engine>().remove(*this);
}

void Body::OnRestored(es::Restoration /*how*/) {
  if (isSolid) es::context<Engine>().add(*this);
}

namespace {

/// Makes physics a part of each tick, whoever runs it.
struct Stepper : es::System {
  std::string_view name() const override { return "box2d"; }
  std::unique_ptr<es::System> make_fresh() const override { return std::make_unique<Stepper>(); }
  void run(es::Phase phase) override {
    if (phase == es::Phase::Movement) es::context<Engine>().step();
  }
  bool idle() const override { return false; }
};

b2Vec2 to_box2d(glm::vec2 vector) { return {vector.x, vector.y}; }
glm::vec2 to_glm(b2Vec2 vector) { return {vector.x, vector.y}; }

} // namespace

Engine::Engine()
    : world_(std::make_unique<es::World>(engine_entities,
                                         es::WorldOptions{.host = this, .ticks_per_second = 60})),
      pacer_(*world_) {
  clear();
  world_->set_context(this);
  es::add_system(world_->script_world(), std::make_unique<Stepper>());
}

// The entities end first, since they and their defers use the rest.
Engine::~Engine() { world_.reset(); }

void Engine::clear() {
  bodies_.clear();
  physics_ = std::make_unique<b2World>(b2Vec2(0, -10));
  // Both would be state that no save holds.
  physics_->SetWarmStarting(false);
  physics_->SetAllowSleeping(false);
}

// Each entity then puts back what it needs.
void Engine::on_restored(es::Restoration /*how*/) {
  clear();
  pacer_.set_speed(1);
}

void Engine::print(std::string_view text) { message = text.substr(0, text.find('\n')); }

void Engine::add(Body &body) {
  remove(body);
  b2BodyDef definition;
  definition.type = body.density > 0 ? b2_dynamicBody : b2_staticBody;
  definition.position = to_box2d(body.position);
  definition.angle = body.angle;
  definition.linearVelocity = to_box2d(body.velocity);
  definition.angularVelocity = body.spin;
  definition.userData.pointer = body.en_ulID;
  b2Body *made = physics_->CreateBody(&definition);
  b2PolygonShape box;
  box.SetAsBox(body.halfSize.x, body.halfSize.y);
  made->CreateFixture(&box, body.density);
  bodies_[body.en_ulID] = {&body, made, body.position, body.angle};
}

void Engine::remove(const Body &body) {
  if (const auto entry = bodies_.extract(body.en_ulID)) physics_->DestroyBody(entry.mapped().body);
}

void Engine::step() {
  physics_->Step(_pTimer->TickQuantum, 16, 6);
  for (auto &[id, entry] : bodies_) {
    entry.former_position = std::exchange(entry.entity->position, to_glm(entry.body->GetPosition()));
    entry.former_angle = std::exchange(entry.entity->angle, entry.body->GetAngle());
    entry.entity->velocity = to_glm(entry.body->GetLinearVelocity());
    entry.entity->spin = entry.body->GetAngularVelocity();
  }
  report_touches();
}

// A contact listener would report every contact again after a load. The saved set tells which are new.
void Engine::report_touches() {
  for (auto &[id, entry] : bodies_) {
    std::set<es::Ref<Body>> touching;
    for (b2ContactEdge *edge = entry.body->GetContactList(); edge != nullptr; edge = edge->next)
      if (edge->contact->IsTouching()) touching.insert(bodies_.at(edge->other->GetUserData().pointer).entity);
    for (const es::Ref<Body> &other : touching)
      if (!entry.entity->touching.contains(other)) entry.entity->SendEvent(Touch(other));
    entry.entity->touching = std::move(touching);
  }
}

std::vector<Engine::Sprite> Engine::sprites() const {
  std::vector<Sprite> result;
  for (const auto &[id, entry] : bodies_)
    result.push_back(
        {glm::mix(entry.former_position, entry.entity->position, pacer_.ratio()), entry.entity->halfSize,
         glm::mix(entry.former_angle, entry.entity->angle, pacer_.ratio()), entry.entity->glyph});
  return result;
}

int Engine::body_count() const { return physics_->GetBodyCount(); }
