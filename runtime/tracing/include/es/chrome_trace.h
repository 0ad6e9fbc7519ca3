#pragma once

#include <es/observer.h>

#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>
#include <vector>

namespace es {

class World;

/// Writes what a world does as Chrome trace events, which Perfetto shows as a track per entity: procedures
/// and waits as nested slices in game time, and events as marks. It observes the world for as long as it
/// lives, and finishes the file when it is destroyed, which must be before the world is.
class ChromeTrace final : public Observer {
public:
  ChromeTrace(World &world, std::ostream &out);
  ~ChromeTrace() override;

  void on_destroy(const CEntity &entity) override;
  void on_send(const CEntity &receiver, const CEntityEvent &event) override;
  void on_dispatch(const CEntity &receiver, const CEntityEvent &event) override;
  void on_transition(const CEntity &entity, Transition transition) override;

private:
  /// The names of the slices that are open on a track, outermost first.
  using Slices = std::vector<std::string>;

  Slices &track(const CEntity &entity);
  void close(std::uint32_t track, Slices &slices, std::size_t keep);
  void write(char phase, std::uint32_t track, const std::string &name, const std::string &extra = {});

  World &world_;
  std::ostream &out_;
  std::map<std::uint32_t, Slices> tracks_;
  /// In microseconds. Each record is at least one later than the last, which keeps their order within a tick.
  std::int64_t time_ = -1;
};

} // namespace es
