#include "saves/trait_loader.h"

#include "saves/identities.h"
#include "saves/moved_properties.h"
#include "traits/entity_traits.h"

namespace es::detail {

using Note = LoadNote::Kind;

void TraitLoader::attach() {
  const std::size_t entity_count = core_.entities.size();
  for (ByteReader in = file_.chunk("TRAT"); !in.done();) read_type(in);
  for (ByteReader in = file_.chunk("TRTS"); !in.done();) read_record(in);
  if (core_.entities.size() != entity_count)
    throw Error("the save cannot be loaded, since the constructor or the defaults of a trait make an entity");
  for (const CEntity *entity : core_.entities.all()) refresh_traits(*entity);
}

void TraitLoader::read_type(ByteReader &in) {
  SavedTrait &saved = types_.emplace_back();
  saved.name = file_.name(in);
  saved.type = find_saved_trait(core_.registry, saved.name);
  const std::string owner = saved.type == nullptr ? saved.name : saved.type->name;
  std::vector<const Property *> unmatched;
  if (saved.type != nullptr)
    for (const Property &property : saved.type->properties)
      if (!property.transient) unmatched.push_back(&property);
  for (std::uint32_t left = in.u32(); left > 0; --left) {
    const std::string_view name = file_.name(in);
    const Property *property =
        saved.type == nullptr ? nullptr : find_saved_property(saved.type->module, name);
    if (std::erase(unmatched, property) == 0) property = nullptr;
    SavedProperties::Entry &entry = saved.list.entries.emplace_back(values_.property(in, saved.name, name));
    entry.property = property;
    entry.title = owner + "::" + std::string(property == nullptr ? name : property->name);
    saved.size += entry.type->size;
  }
  if (saved.type != nullptr)
    for (const Property *array : saved.list.gather_elements(saved.type->module)) std::erase(unmatched, array);
  for (const Property *property : unmatched)
    saved.list.added.push_back({saved.type->module, property, owner + "::" + property->name});
}

void TraitLoader::read_record(ByteReader &in) {
  CEntity &entity = values_.entity(in);
  const SavedTrait &saved = types_[in.index(types_.size(), "trait")];
  const std::uint8_t is_included = in.u8();
  if (is_included > 1) in.corrupt("a trait came to its entity in no known way");
  const Record record{&saved, in.part(saved.size), in.blob32()};

  if (is_included == 0 && saved.type == nullptr)
    throw Error(
        formatted("the save needs the trait %s, which the world does not know; add its catalog, or put "
                  "[[was(\"%s\")]] on the trait that takes its place",
                  saved.name, saved.name));
  if (is_included == 0) {
    std::vector<const TraitType *> needed;
    include_trait(needed, *saved.type);
    for (const TraitType *type : needed) attach_trait(entity, *type);
  }
  std::vector<Record> &records = records_[&entity];
  if (saved.type != nullptr &&
      std::ranges::any_of(records, [&](const Record &other) { return other.saved->type == saved.type; }))
    in.corrupt("an entity has a trait twice");
  // Whether one that its class included is still there shows once those that might require it are.
  records.push_back(record);
}

template <class Visit> void TraitLoader::for_each_trait(const Visit &visit) {
  for (CEntity *entity : core_.entities.all()) {
    if (!EntityAccess::has(*entity, EntityAccess::kHasTraits)) continue;
    for (const TraitType *type : traits_of(*entity)) {
      std::vector<Record> &records = records_[entity];
      const auto found =
          std::ranges::find(records, type, [](const Record &record) { return record.saved->type; });
      visit(*entity, *type, found == records.end() ? nullptr : &*found);
    }
  }
}

const SavedProperties &TraitLoader::properties_of_class(const CEntity &entity, const SavedProperties &saved) {
  if (!EntityAccess::has(entity, EntityAccess::kHasTraits) &&
      (records_.empty() || !records_.contains(&entity)))
    return saved;
  const std::vector<const TraitType *> traits = traits_of(entity);
  const std::vector<Record> &records = records_[&entity];
  std::vector<const void *> key{&saved};
  key.insert(key.end(), traits.begin(), traits.end());
  for (const Record &record : records) key.push_back(record.saved);
  std::vector<SavedProperties> &lists = *(lists_of_[&entity] = &lists_[key]);
  if (!lists.empty()) return lists.back();

  for (const Record &record : records) {
    SavedProperties &list = lists.emplace_back(record.saved->list);
    if (std::ranges::count(traits, record.saved->type) > 0) continue;
    list.added.clear();
    for (SavedProperties::Entry &entry : list.entries) {
      entry.property = nullptr;
      entry.element.reset();
    }
  }
  for (const TraitType *type : traits) {
    SavedProperties &list = lists.emplace_back();
    if (std::ranges::any_of(records, [&](const Record &record) { return record.saved->type == type; }))
      continue;
    for (const Property &property : type->properties)
      if (!property.transient)
        list.added.push_back({type->module, &property, formatted("%s::%s", type->name, property.name)});
  }
  lists.push_back(saved);
  follow_moved_properties(lists);
  return lists.back();
}

void TraitLoader::read_properties() {
  for (CEntity *entity : lists_of_.empty() ? std::vector<CEntity *>() : core_.entities.all()) {
    const auto lists = lists_of_.find(entity);
    if (lists == lists_of_.end()) continue;
    const std::vector<const TraitType *> traits = traits_of(*entity);
    const std::vector<Record> &records = records_[entity];
    const auto title = [&](const std::string &trait) { return trait + " of " + entity->GetClass().name; };
    const auto has_place = [](const SavedProperties::Entry &entry) { return entry.property != nullptr; };
    const auto is_kept = [&](std::size_t index) {
      return std::ranges::count(traits, records[index].saved->type) > 0 ||
             std::ranges::any_of((*lists->second)[index].entries, has_place);
    };
    for (std::size_t index = 0; index < records.size(); ++index)
      if (!is_kept(index))
        notes_.add(Note::Removed, title(records[index].saved->name),
                   "is a trait that the class no longer has, and its saved values were skipped");
    const SavedProperties *list = lists->second->data();
    for (std::size_t index = 0; index < records.size(); ++index, ++list)
      if (ByteReader values = records[index].values; is_kept(index))
        values_.read_properties(values, *list, *entity);
    for (const TraitType *type : traits) {
      const SavedProperties &own = *list++;
      if (std::ranges::any_of(records, [&](const Record &record) { return record.saved->type == type; }))
        continue;
      if (std::cmp_equal(own.added.size(),
                         std::ranges::count(type->properties, false, &Property::transient))) {
        notes_.add(Note::Added, title(type->name),
                   "is a trait that is not in the save, and has its defaults");
        continue;
      }
      ByteReader nothing("");
      values_.read_properties(nothing, own, *entity);
      if (type->detail.spawn != nullptr)
        notes_.add(Note::Added, title(type->name),
                   "is a trait that is not in the save, so its OnSpawn has not run");
    }
  }
}

void TraitLoader::read_own_data() {
  for_each_trait([&](CEntity &entity, const TraitType &type, const Record *record) {
    if (!detail::read_own_data(entity, type, record == nullptr ? "" : record->own_data))
      notes_.add(Note::Removed, formatted("%s::Read_t", type.name), "left some of the saved data unread");
  });
}

} // namespace es::detail
