// The role whose inputs come from a demo.
#include "role.h"
#include "text_checks.h"

#include <thread>

namespace es::sync::detail {

class Playback final : public Role {
public:
  Playback(World &world, const Demo &demo, const SessionOptions &given)
      : Role(world, given), demo_(demo.data_), verifies_(given.verify) {
    try {
      timeline.load(demo_->start, false);
    } catch (const Error &error) {
      throw Error(std::string("the demo's start cannot be loaded: ") + error.what(), error.others());
    }
    if (timeline.tick() != demo_->first_tick)
      throw Error("the demo is corrupt: its start is of another tick");
    systems_at_start_ = es::detail::system_roll(world.script_world());
    if (verifies_) verify(CheckedState(world));
  }

  int step(std::span<const CPlayerAction> /*actions*/) override {
    const std::exception_ptr failure = advance();
    if (verifies_ && demo_->checks[position()].kind != Check::Kind::None) verify(*timeline.state());
    if (failure) std::rethrow_exception(failure);
    return 1;
  }

  int poll(Milliseconds wait) override {
    std::this_thread::sleep_for(wait);
    return 0;
  }

  bool running() const override { return !is_stuck_ && position() < demo_->inputs.size(); }

  std::int64_t rewind(std::int64_t ticks) override {
    ticks = std::min(ticks, timeline.tick() - demo_->first_tick);
    is_stuck_ = false;
    if (ticks <= timeline.reach()) {
      timeline.rewind(ticks);
      return ticks;
    }
    const std::int64_t target = timeline.tick() - ticks;
    timeline.load(demo_->start, true, &systems_at_start_);
    // Whatever fails in these ticks was reported when they first ran.
    while (timeline.tick() < target) static_cast<void>(advance());
    return ticks;
  }

private:
  /// How many of the demo's ticks have run.
  std::size_t position() const { return timeline.tick() - demo_->first_tick; }

  std::exception_ptr advance() {
    try {
      return timeline.advance(demo_->inputs[position()]);
    } catch (const Error &error) {
      is_stuck_ = true;
      throw Error("tick " + std::to_string(timeline.tick() + 1) + " of the demo cannot run: " + error.what());
    }
  }

  void verify(const CheckedState &actual) {
    const Check &latest = demo_->checks[position()];
    if ((demo_->version == 1 ? checksum(actual.image.fields()) : actual.hash) == latest.hash) return;
    // All that follows would differ too.
    verifies_ = false;
    std::optional<std::int64_t> last_agreed;
    for (std::size_t index = 0; index < position(); ++index)
      if (demo_->checks[index].kind != Check::Kind::None)
        last_agreed = demo_->first_tick + static_cast<std::int64_t>(index);
    std::optional<StateDifference> difference;
    try {
      if (latest.kind != Check::Kind::Hash)
        difference = find_difference(expected_fields(), actual.image.fields());
    } catch (const Malformed &problem) {
      throw Error("the demo is corrupt: by tick " + std::to_string(timeline.tick()) + ", " + problem.what());
    }
    throw Desync("the demo", timeline.tick(), last_agreed, std::move(difference));
  }

  Fields expected_fields() const {
    Fields fields;
    StateImage image;
    for (const Check &check : std::span(demo_->checks).first(position() + 1)) {
      if (check.kind == Check::Kind::None || check.kind == Check::Kind::Hash) continue;
      if (demo_->version == 1)
        fields =
            apply_changes(check.kind == Check::Kind::Whole ? Fields() : std::move(fields), check.changes);
      else
        image = check.kind == Check::Kind::Whole ? StateImage().with_changes(check.changes)
                                                 : image.with_changes(check.changes);
    }
    if ((demo_->version == 1 ? checksum(fields) : image.hash()) != demo_->checks[position()].hash)
      throw Malformed("the fields of a check do not give its checksum");
    if (demo_->version > 1) fields = image.fields();
    for (StateField &field : fields) field.owner.clear();
    return fields;
  }

  std::shared_ptr<const DemoData> demo_;
  es::detail::SystemRoll systems_at_start_;
  bool verifies_;
  /// The next tick was refused.
  bool is_stuck_ = false;
};

std::unique_ptr<Role> make_playback(World &world, const Demo &demo, const SessionOptions &options) {
  return std::make_unique<Playback>(world, demo, options);
}

} // namespace es::sync::detail
