#pragma once

#include "Probe.h"
#include "runtime_test_scripts_entities.h"

#include <es/world.h>

#include <gtest/gtest.h>

#include <fstream>
#include <optional>
#include <set>
#include <utility>

using Strings = std::vector<std::string>;
using Entities = std::vector<CEntity *>;

/// Has two animations: frames 0 to 1, and frames 10 to 13. A frame lasts two ticks, and the sound four.
class TestAsset final : public es::Asset {
public:
  std::int32_t animation_count() const override { return 2; }
  es::Animation animation(std::int32_t index) const override {
    return index == 0 ? es::Animation{"idle", 0, 2, 0.1} : es::Animation{"run", 10, 4, 0.1};
  }
  double duration() const override { return 0.2; }
};

class RecordingHost final : public es::Host {
public:
  void print(std::string_view text) override { printed += text; }
  void warn(std::string_view message) override { warnings.emplace_back(message); }
  std::unique_ptr<es::Asset> load(es::ComponentKind /*kind*/, const std::string &path) override {
    if (corrupt.contains(path)) throw std::runtime_error("the file is corrupt");
    if (missing.contains(path)) return nullptr;
    loaded.push_back(path);
    return std::make_unique<TestAsset>();
  }

  std::string printed;
  Strings warnings;
  Strings loaded;
  std::set<std::string> missing;
  std::set<std::string> corrupt;
};

/// A world that knows the test scripts.
class WorldFixture : public testing::Test {
protected:
  WorldFixture() { open({}); }

  /// Replaces the world.
  void open(es::WorldOptions options) {
    options.host = &host;
    world.emplace(runtime_test_scripts_entities, options);
  }

  template <class T = CProbe> T *start(const CPlacement3D &placement = {}) {
    T *entity = world->create<T>(placement);
    entity->Initialize();
    return entity;
  }

  void run(int ticks) {
    for (; ticks > 0; --ticks) world->tick();
  }

  /// What scripts printed since the last call.
  std::string printed() { return std::exchange(host.printed, {}); }

  RecordingHost host;
  std::optional<es::World> world;
};

/// An event with its one member of interest set.
template <class E, class T> E event_with(T E::*member, const std::type_identity_t<T> &value) {
  E event;
  event.*member = value;
  return event;
}

inline ERun running(const Action &action) { return event_with(&ERun::action, action); }
inline ENote note(const char *text) { return event_with(&ENote::strText, text); }

inline CPlacement3D at(FLOAT x, FLOAT y, FLOAT z, ANGLE heading = 0) {
  return {FLOAT3D(x, y, z), ANGLE3D(heading, 0, 0)};
}

inline bool is_destroyed(const CEntity *entity) { return (entity->GetFlags() & ENF_DELETED) != 0; }

/// The message of the `es::Error` that the code throws.
inline std::string error_of(const Action &code) {
  try {
    code();
  } catch (const es::Error &error) {
    return error.what();
  }
  return "(no error)";
}

inline testing::AssertionResult contains(const std::string &text, const std::string &part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << part << "\" is not in \"" << text << '"';
}

/// The number of the line of a script that ends in the comment.
inline std::uint32_t line_of(const std::string &script, const std::string &comment) {
  std::ifstream file(SCRIPT_DIR "/" + script);
  std::uint32_t number = 1;
  for (std::string line; std::getline(file, line); ++number)
    if (line.ends_with("// " + comment)) return number;
  throw std::logic_error(script + " has no comment '" + comment + "'");
}

/// `Probe.es:12`.
inline std::string place_of(const std::string &script, const std::string &comment) {
  return script + ":" + std::to_string(line_of(script, comment));
}
