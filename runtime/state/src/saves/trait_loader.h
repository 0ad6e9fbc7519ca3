#pragma once

#include "encoding/value_reader.h"

namespace es::detail {

/// Reads the chunks TRAT and TRTS. Call its steps in the order declared.
class TraitLoader {
public:
  TraitLoader(SaveReader &file, Core &core, ValueReader &values, NoteTaker &notes)
      : file_(file), core_(core), values_(values), notes_(notes) {}

  /// Gives the entities the traits that they had beyond those of their classes.
  void attach();
  /// Where the saved properties of the entity's class go, some of which may be those of a trait now. Call it
  /// for each entity.
  const SavedProperties &properties_of_class(const CEntity &entity, const SavedProperties &saved);
  const SavedProperties &properties_of_class(const CEntity &entity, SavedProperties &&saved) = delete;
  void read_properties();
  /// Calls `Read_t`.
  void read_own_data();

private:
  struct SavedTrait {
    std::string name;
    /// Null if the program has it no more.
    const TraitType *type = nullptr;
    SavedProperties list;
    std::size_t size = 0;
  };
  struct Record {
    const SavedTrait *saved;
    ByteReader values;
    std::string_view own_data;
  };

  void read_type(ByteReader &in);
  void read_record(ByteReader &in);
  /// Calls `visit` with each entity, each of its traits, and what the save has for that, which may be null.
  template <class Visit> void for_each_trait(const Visit &visit);

  SaveReader &file_;
  Core &core_;
  ValueReader &values_;
  NoteTaker &notes_;
  std::deque<SavedTrait> types_;
  std::unordered_map<const CEntity *, std::vector<Record>> records_;
  /// For each mix of a class and traits: a list for each record, one for each present trait with what it
  /// lacks if it has no record, and that of the class.
  std::map<std::vector<const void *>, std::vector<SavedProperties>> lists_;
  std::unordered_map<const CEntity *, std::vector<SavedProperties> *> lists_of_;
};

} // namespace es::detail
