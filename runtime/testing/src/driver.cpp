#include "trial.h"

#include "entities/entity_access.h"

#include <es/inspect.h>
#include <es/saves.h>
#include <es/shared/value_text.h>

namespace es {

CEntity *detail::find_living(const World &world, ULONG id, bool is_required) {
  CEntity *entity = world.script_world().EntityFromID(id);
  if (entity == nullptr && is_required)
    throw Error(id == 0 ? "a null handle was used"
                        : formatted("a handle was used after #%u was destroyed", id));
  return entity;
}

namespace test {

Driver::Driver(World &world) : world_(world) {
  if (detail::EntityAccess::core(world).observer != nullptr)
    throw Error("a Driver must be the world's observer, and the world has another");
  world.set_observer(this);
}

Driver::Driver(World &world, Trial &trial) : Driver(world) { trial_ = &trial; }

Driver::~Driver() { world_.set_observer(nullptr); }

void Driver::tick() {
  if (trial_ != nullptr && trial_->saves) {
    is_loading_ = true;
    const Result<LoadReport> loaded = attempt([&] { return load(world_, save(world_)); });
    is_loading_ = false;
    if (!loaded) throw Error(*loaded.error());
  }
  world_.tick();
  if (trial_ != nullptr) trial_->note(world_, std::exchange(unreported_, {}));
}

void Driver::run(std::int64_t ticks) {
  for (; ticks > 0; --ticks) tick();
}

void Driver::run_seconds(double seconds) {
  if (!std::isfinite(seconds)) throw Error("a test cannot run for a time that is not finite");
  const detail::Core &core = detail::EntityAccess::core(world_);
  if (seconds > 0) run(core.due_after(core.ticks_of(seconds)).value_or(world_.now()) - world_.now());
}

bool Driver::run_until(const std::function<bool()> &condition, std::int64_t most_ticks) {
  for (; !condition(); --most_ticks) {
    if (most_ticks <= 0) return false;
    tick();
  }
  return true;
}

void Driver::on_send(const CEntity &receiver, const CEntityEvent &event) {
  if (is_loading_ || event.ee_slEvent == EVENTCODE_EInternal) return;
  Record record{world_.now(), receiver.en_ulID, event.ee_slEvent, {}, {}};
  std::string members;
  if (const EventType *type = event.es_event_type()) {
    for (const Field &field : type->fields) {
      record.members.push_back(
          detail::print_value(*field.type, field.address(const_cast<CEntityEvent *>(&event))));
      members +=
          detail::formatted("%s%s = %s", members.empty() ? "" : ", ", field.name, record.members.back());
    }
  }
  record.line =
      detail::formatted("[%lld] %s <- %s%s\n", static_cast<long long>(record.tick), title_of(receiver),
                        event_name(event), members.empty() ? "" : "{" + members + "}");
  if (trial_ != nullptr) unreported_ += record.line;
  records_.push_back(std::move(record));
}

void Driver::read_back(const Record &record, const EventType &type, void *event) const {
  const auto find = [this](ULONG id) { return std::optional(detail::find_living(world_, id, false)); };
  world_.enter([&] {
    for (std::size_t index = 0; index < std::min(type.fields.size(), record.members.size()); ++index)
      if (const Field &field = type.fields[index];
          field.type->kind != ValueType::Kind::Opaque &&
          !detail::parse_value(*field.type, record.members[index], field.address(event), find))
        FatalError("%s::%s cannot be read back from '%s'", type.name, field.name, record.members[index]);
  });
}

std::string Driver::log() const {
  std::string text;
  for (const Record &record : records_) text += record.line;
  return text;
}

} // namespace test
} // namespace es
