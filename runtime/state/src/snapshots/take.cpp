#include <es/snapshot.h>

#include "snapshots/snapshot_data.h"

#include <es/inspect.h>

namespace es {
namespace detail {
namespace {

class Taker : public StateVisitor {
public:
  static constexpr bool kTakesOwnData = true;

  Taker(Core &core, SnapshotData &data) : core_(core), data_(data), tape_(data.tape) {}

  void run() {
    tape_.clear();
    data_.entities.clear();
    data_.event_count = 0;
    data_.timers.clear();
    data_.class_data.clear();
    data_.trait_data.clear();
    data_.systems.clear();
    try {
      StateWalk(core_, *this).whole_world();
    } catch (const Unsavable &problem) {
      const CEntity *subject =
          receiver_ != nullptr ? receiver_ : core_.entities.find(data_.entities.back().header.id);
      throw Error(formatted("cannot take a snapshot of %s: %s", title_of(*subject), problem.what()));
    }
    data_.fields = core_.fields;
  }

  void system(const System &system, std::string_view data) {
    data_.systems.emplace_back(system.name(), data);
  }

  void begin_entity(const Layout &type, const EntityHeader &header, const Body *body) {
    const bool has_extras = body != nullptr && body->extras != nullptr;
    data_.entities.push_back({&type, header, body != nullptr, has_extras});
    if (body != nullptr) tape_.put(body->placement);
    if (has_extras) take_extras(*body->extras);
  }

  void begin_traits(std::size_t count) { tape_.put(static_cast<std::uint32_t>(count)); }
  void begin_strand(const Strand &strand) {
    tape_.put(static_cast<std::uint32_t>(StrandAccess::frames(strand).size()));
  }

  void values(const Layout &layout, void *object) {
    if (layout.kind != Layout::Kind::Class) tape_.put(&layout);
    if (!layout.declared.steps.empty()) tape_.put_values(layout, object, core_);
  }

  void tasks(const CEntity &entity) { tape_.put_text(write_tasks(entity)); }

  void trait_data(const TraitType &type, std::string_view data) {
    if (type.detail.read != nullptr) data_.trait_data.emplace_back(data);
  }

  void class_data(const CEntity &entity, std::string_view data) {
    if (!data.empty()) data_.class_data.push_back({entity.en_ulID, std::string(data)});
  }

  void timers(const TimerWheel &timers) {
    timers.for_each([&](const Strand &strand, std::int64_t due) {
      data_.timers.push_back({due, StrandAccess::entity_of(strand).en_ulID});
    });
  }

  void event(const Layout *layout, const EventQueue::Entry &entry) {
    receiver_ = entry.receiver;
    if (layout == nullptr)
      throw Unsavable(formatted("the queued %s: no .es file declares it", event_name(*entry.event)));
    ++data_.event_count;
    tape_.put(entry.receiver->en_ulID);
    values(*layout, entry.event);
  }

private:
  void take_extras(const Body::Extras &extras) {
    tape_.put_model(extras.model);
    tape_.put(extras.parent == nullptr ? ULONG{0} : extras.parent->en_ulID);
    tape_.put(extras.relative);
    tape_.put(static_cast<std::uint32_t>(extras.children.all().size()));
    for (const CEntity *child : extras.children.all()) tape_.put(child->en_ulID);
  }

  Core &core_;
  SnapshotData &data_;
  Tape &tape_;
  /// Of the event being taken.
  const CEntity *receiver_ = nullptr;
};

} // namespace
} // namespace detail

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot &&) noexcept = default;
Snapshot &Snapshot::operator=(Snapshot &&) noexcept = default;
Snapshot::~Snapshot() = default;

void Snapshot::take(World &world) {
  detail::Core &core = detail::EntityAccess::core(world);
  core.require_host("take a snapshot");
  if (data_ == nullptr) data_ = std::make_unique<detail::SnapshotData>();
  data_->is_taken = false;
  core.enter([&] { detail::Taker(core, *data_).run(); });
  data_->origin = core.identity();
  data_->is_taken = true;
}

bool Snapshot::empty() const { return data_ == nullptr || !data_->is_taken; }

std::int64_t Snapshot::tick() const { return empty() ? 0 : data_->fields.tick; }

std::size_t Snapshot::size() const {
  if (empty()) return 0;
  std::size_t size =
      data_->tape.size() + std::span(data_->entities).size_bytes() + std::span(data_->timers).size_bytes();
  for (const auto &entry : data_->class_data) size += entry.bytes.size();
  for (const std::string &bytes : data_->trait_data) size += bytes.size();
  for (const auto &entry : data_->systems) size += entry.second.size();
  return size;
}

} // namespace es
