#include "map_events.h"

#include <es/shared/text.h>
#include <es/shared/value_text.h>

#include <es/shared/paths.h>
#include <es/traits.h>

namespace es::level::detail {
namespace {

using es::detail::equal_ignoring_case;
using es::detail::to_lower;

constexpr std::uint8_t kDataVersion = 1;

/// Whether `[[was]]` gives an input or an output this name, which may have a trait or a lone dot in front.
template <class Port> bool was_named(const Port &port, std::string_view name) {
  const std::size_t dot = name.find('.');
  if (dot != std::string_view::npos &&
      !equal_ignoring_case(name.substr(0, dot), port.trait == nullptr ? "" : port.trait->name))
    return false;
  for (std::string_view rest = port.former_names; !rest.empty();)
    if (equal_ignoring_case(es::detail::take_word(rest), name.substr(dot + 1))) return true;
  return false;
}

std::vector<const Input *> inputs_named(const CEntity &entity, std::string_view name) {
  std::vector<const Input *> inputs = inputs_of(entity.GetClass(), traits_of(entity));
  if (std::vector<const Input *> named = select_inputs(inputs, name); !named.empty()) return named;
  // A link in a save may lead to entities of several classes, so it keeps the name that it has.
  std::erase_if(inputs, [&](const Input *input) { return !was_named(*input, name); });
  return inputs;
}

/// Of an entity's inputs or outputs, the only one that has or had this name under any owner, or null.
template <class Port> const Port *find_moved(std::vector<const Port *> ports, std::string_view name) {
  name.remove_prefix(name.find('.') + 1);
  std::erase_if(ports, [&](const Port *port) {
    return !equal_ignoring_case(port->name, name) && !was_named(*port, name);
  });
  return ports.size() == 1 ? ports.front() : nullptr;
}

/// A level's name for a class's port also finds a trait's, but its name for a trait's finds no other.
bool is_of_trait(std::string_view name) { return name.find('.') != std::string_view::npos && name[0] != '.'; }

constexpr const char *kHasLeftTrait = "has left its trait, so its links go to the one of that name";

/// Gives the trait in `Trait.Name` the name that it has now.
void follow_rename(std::string &name, const LoadContext &context) {
  const std::size_t dot = name.find('.');
  if (dot == std::string::npos || dot == 0) return;
  if (const TraitType *trait = context.find_trait(name.substr(0, dot))) name.replace(0, dot, trait->name);
}

} // namespace

MapEvents &MapEvents::of(const CWorld &world) {
  System *system = find_system(world, kName);
  if (system == nullptr)
    FatalError("this world has no level or dictionary; load one, or call es::level::install");
  return static_cast<MapEvents &>(*system);
}

void MapEvents::write(CTStream &stream) const {
  const auto is_linked = [](const CEntity *entity) { return entity->GetTrait<MapEntity>() != nullptr; };
  // While there are links, a world without this system must refuse the save, or they would silently do
  // nothing.
  if (!dictionary && pending_.empty() && std::ranges::none_of(entities(), is_linked)) return;
  stream << kDataVersion << CTString(dictionary ? dictionary->path : "");
  for (const auto &[tick, event] : pending_)
    stream << tick << CTString(event.target) << CTString(event.input) << event.activator << event.caller;
}

void MapEvents::read(CTStream &stream) {
  ids_.reset();
  pending_.clear();
  std::uint8_t version = kDataVersion;
  CTString path;
  if (stream.AtEOF() == FALSE) stream >> version >> path;
  if (version != kDataVersion) throw Error("it is of a newer version, " + std::to_string(version));
  while (stream.AtEOF() == FALSE) {
    std::int64_t tick = 0;
    CTString target;
    CTString input;
    Pending event;
    stream >> tick >> target >> input >> event.activator >> event.caller;
    event.target = target.view();
    event.input = input.view();
    pending_.emplace(tick, std::move(event));
  }
  if (path.Length() == 0) dictionary = nullptr;
  if (path.Length() == 0 || (dictionary && dictionary->path == path.view())) return;
  Problems problems;
  const std::string file = es::detail::to_text(
      (es::detail::to_path(options.root) / es::detail::to_path(path.view())).lexically_normal());
  dictionary = read_dictionary(owner, options, file, {file}, problems);
  problems.throw_if_any();
}

void MapEvents::on_load(LoadContext &context) {
  // Many links may lead to a name that many entities share.
  std::map<std::pair<std::string, std::string>, std::string> present_names;
  const auto present_name = [&](const std::string &target, const std::string &input, CEntity *caller) {
    // A link may take any activator, and one that lacks the input is no fault.
    const std::vector<CEntityPointer> receivers = receivers_of(target, nullptr, caller);
    const auto has_it = [&](const CEntityPointer &receiver) {
      return !inputs_named(*receiver, input).empty();
    };
    if (receivers.empty() || std::ranges::any_of(receivers, has_it)) return input;
    const std::string subject = target + (input.starts_with('.') ? "" : ".") + input;
    for (const CEntityPointer &receiver : receivers)
      if (const Input *moved = find_moved(inputs_of(receiver->GetClass(), traits_of(*receiver)), input)) {
        if (is_of_trait(input)) context.report_loss(subject, kHasLeftTrait);
        return (moved->trait == nullptr ? "." : "") + qualified(*moved);
      }
    context.report_loss(subject, "is not an input now, so links and map events that lead there do nothing");
    return input;
  };
  const auto mend_input = [&](const std::string &target, std::string &input, CEntity *caller) {
    follow_rename(input, context);
    const auto [known, is_new] = present_names.try_emplace({target, input});
    if (is_new || target.starts_with('!')) known->second = present_name(target, input, caller);
    input = known->second;
  };
  decltype(pending_) rescaled;
  for (auto &[tick, event] : pending_) rescaled.emplace(context.due_tick(tick), std::move(event));
  pending_ = std::move(rescaled);
  for (auto &[tick, event] : pending_) mend_input(event.target, event.input, event.caller);
  for (CEntity *entity : entities()) {
    MapEntity *data = entity->GetTrait<MapEntity>();
    if (data == nullptr || data->m_strLinks.Length() == 0) continue;
    const std::vector<const Output *> outputs = outputs_of(entity->GetClass(), traits_of(*entity));
    std::string mended;
    for (Link &link : read_links(data->m_strLinks.view())) {
      follow_rename(link.output, context);
      const auto is_named = [&](const Output *output) { return qualified(*output) == link.output; };
      for (const Output *output : outputs)
        if (std::ranges::none_of(outputs, is_named) && was_named(*output, link.output))
          link.output = qualified(*output);
      if (std::ranges::none_of(outputs, is_named)) {
        const std::string subject = entity->GetClass().name + ("::" + link.output);
        const Output *moved = find_moved(outputs, link.output);
        if (moved == nullptr || is_of_trait(link.output))
          context.report_loss(subject, moved == nullptr ? "is not an output now, so its links do nothing"
                                                        : kHasLeftTrait);
        if (moved != nullptr) link.output = qualified(*moved);
      }
      mend_input(link.target, link.input, entity);
      mended += write_link(link);
    }
    data->m_strLinks = CTString(mended);
  }
}

void MapEvents::on_output(CEntity &entity, const Output &output, CEntity *activator) {
  const MapEntity *data = entity.GetTrait<MapEntity>();
  if (data == nullptr) return;
  const std::string fired = qualified(output);
  for (Link &link : read_links(data->m_strLinks.view())) {
    if (link.output != fired) continue;
    constexpr std::size_t kMostPending = 1'000'000;
    if (pending_.size() == kMostPending)
      FatalError("%zu map events are pending; do links that lead in a circle multiply?", kMostPending);
    // As for a wait.
    constexpr double kLongestDelay = 1e18;
    const double ticks = Clamp(std::ceil((link.delay - 0.0001) / tick_length()), 0.0, kLongestDelay);
    pending_.emplace(now() + static_cast<std::int64_t>(ticks),
                     Pending{std::move(link.target), std::move(link.input), activator, &entity});
  }
}

void MapEvents::run(Phase phase) {
  if (phase != Phase::Signals) return;
  // What these set off waits for the next tick, so that links in a circle cannot hang this one.
  std::vector<Pending> due;
  while (!pending_.empty() && pending_.begin()->first <= now())
    due.push_back(std::move(pending_.extract(pending_.begin()).mapped()));
  for (const Pending &event : due) deliver(event);
}

std::vector<CEntityPointer> MapEvents::receivers_of(const std::string &target, CEntity *activator,
                                                    CEntity *caller) {
  std::vector<CEntity *> found = target == "!activator"                     ? std::vector{activator}
                                 : target == "!self" || target == "!caller" ? std::vector{caller}
                                                                            : find_all(target);
  std::erase(found, nullptr);
  return {found.begin(), found.end()};
}

void MapEvents::deliver(const Pending &event) {
  for (const CEntityPointer &receiver : receivers_of(event.target, event.activator, event.caller))
    for (const Input *input : inputs_named(*receiver, event.input))
      attempt(*receiver, [&] { fire_input(*receiver, *input, event.activator, event.caller); });
}

void MapEvents::note_name(const CEntity &entity) {
  const MapEntity *data = entity.GetTrait<MapEntity>();
  if (!ids_ || data == nullptr || data->m_strTargetName.Length() == 0) return;
  (*ids_)[to_lower(data->m_strTargetName.view())].insert(entity.en_ulID);
  age_index();
}

void MapEvents::age_index() {
  if (ids_ && changes_left_-- == 0) ids_.reset();
}

std::vector<CEntity *> MapEvents::find_all(std::string_view target_name) {
  if (!ids_) {
    ids_.emplace();
    const std::vector<CEntity *> all = entities();
    changes_left_ = SIZE_MAX;
    for (const CEntity *entity : all) note_name(*entity);
    constexpr std::size_t kFewestChanges = 1024;
    changes_left_ = kFewestChanges + all.size() / 2;
  }
  std::vector<CEntity *> result;
  const auto found = ids_->find(to_lower(target_name));
  if (found == ids_->end()) return result;
  std::erase_if(found->second, [&](ULONG id) {
    const CEntity *entity = world().EntityFromID(id);
    return entity == nullptr || (entity->GetFlags() & ENF_DELETED) != 0 ||
           !equal_ignoring_case(name_of(*entity).view(), target_name);
  });
  for (const ULONG id : found->second) result.push_back(world().EntityFromID(id));
  return result;
}

} // namespace es::level::detail
