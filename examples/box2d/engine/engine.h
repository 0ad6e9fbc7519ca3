// The engine, which scripts reach as es::context<Engine>().
#pragma once

#include <es/pacer.h>
#include <es/world.h>

#include <glm/vec2.hpp>

#include <map>
#include <memory>

class b2Body;
class b2World;
class Body;

class Engine : es::Host {
public:
  Engine();
  ~Engine() override;

  es::World &world() { return *world_; }
  es::Pacer &pacer() { return pacer_; }

  void add(Body &body);
  void remove(const Body &body);
  /// Moves the bodies by one tick, and tells those that have met.
  void step();

  struct Sprite {
    glm::vec2 position;
    glm::vec2 half_size;
    float angle;
    char glyph;
  };
  /// Between the last two ticks, so that slow motion is smooth.
  std::vector<Sprite> sprites() const;
  /// Counted by Box2D.
  int body_count() const;

  /// The last line that a script has printed, or the last error.
  std::string message;

private:
  struct Entry {
    Body *entity;
    b2Body *body;
    glm::vec2 former_position;
    float former_angle;
  };

  void print(std::string_view text) override;
  void on_restored(es::Restoration how) override;
  void clear();
  void report_touches();

  std::unique_ptr<b2World> physics_;
  /// By the entity's id, so that events are sent in the same order on every run.
  std::map<ULONG, Entry> bodies_;
  std::unique_ptr<es::World> world_;
  es::Pacer pacer_;
};
