#include "saves/trait_loader.h"

#include "saves/identities.h"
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
    const SavedType &type = values_.type(in);
    saved.list.entries.push_back(
        {&type, property, owner + "::" + std::string(property == nullptr ? name : property->name)});
    saved.size += type.size;
  }
  if (saved.type != nullptr)
    for (const Property *array : saved.list.gather_elements(saved.type->module)) std::erase(unmatched, array);
  for (const Property *property : unmatched) saved.list.added.push_back(owner + "::" + property->name);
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

void TraitLoader::read_properties() {
  for (const CEntity *entity : records_.empty() ? std::vector<CEntity *>() : core_.entities.all()) {
    const auto records = records_.find(entity);
    if (records == records_.end()) continue;
    for (const Record &record : records->second)
      if (std::ranges::count(traits_of(*entity), record.saved->type) == 0)
        notes_.add(Note::Removed, formatted("%s of %s", record.saved->name, entity->GetClass().name),
                   "is a trait that the class no longer has, and its saved values were skipped");
  }
  for_each_trait([&](CEntity &entity, const TraitType &type, Record *record) {
    if (record != nullptr)
      values_.read_properties(record->values, record->saved->list, entity);
    else
      notes_.add(Note::Added, formatted("%s of %s", type.name, entity.GetClass().name),
                 "is a trait that is not in the save, and has its defaults");
  });
}

void TraitLoader::read_own_data() {
  for_each_trait([&](CEntity &entity, const TraitType &type, const Record *record) {
    if (!detail::read_own_data(entity, type, record == nullptr ? "" : record->own_data))
      notes_.add(Note::Removed, formatted("%s::Read_t", type.name), "left some of the saved data unread");
  });
}

} // namespace es::detail
