#pragma once

#include "encoding/asset_mender.h"
#include "encoding/saved_type.h"

#include <optional>

namespace es::detail {

/// Runs code on behalf of an entity, and adds its name to an error.
template <class Code> void loading(const CEntity &entity, const Code &code) {
  try {
    code();
  } catch (const Error &error) {
    throw Error(formatted("%s #%u: %s", entity.GetClass().name, entity.en_ulID, error.what()));
  }
}

/// How the properties that a save has for a class or a trait match those that it has now.
struct SavedProperties {
  struct Entry {
    const SavedType *type;
    /// Null if there is no place for it now.
    const Property *property;
    std::string title;
    /// As the save has it.
    std::string_view name;
    /// What the bits meant, if it was a `flags` property and the save tells.
    const std::vector<SavedType::Enumerator> *flags;
    /// Set if it has become one element of that property.
    std::optional<std::size_t> element{};
  };
  struct Added {
    const Module *owner;
    const Property *property;
    std::string title;
  };

  /// Finds places in the arrays of a class or a trait for the entries that have none. Returns those arrays.
  std::vector<const Property *> gather_elements(const Module *owner);

  std::vector<Entry> entries;
  /// Those that the save lacks.
  std::vector<Added> added;
};

/// Reads saved values into types that may have changed since.
class ValueReader {
public:
  /// Reads the chunks TYPE, SEQS, `labl` and `flag`.
  ValueReader(SaveReader &file, Core &core, NoteTaker &notes);

  /// Reads the index of a type.
  const SavedType &type(ByteReader &in) const { return types_[in.index(types_.size(), "type")]; }
  /// Reads an id, which must be that of an entity.
  CEntity &entity(ByteReader &in) const;

  /// Reads the index of its type. It has no place yet.
  SavedProperties::Entry property(ByteReader &in, std::string_view owner, std::string_view name) const;

  /// Says whose values come next, so that their assets can follow its components.
  void set_holder(const CEntity &entity) { assets_.set_holder(entity.GetClass()); }
  AssetMender &assets() { return assets_; }

  /// Reads a value for each entry, and reports what differs.
  void read_properties(ByteReader &in, const SavedProperties &list, CEntity &entity);

  /// Reports the flags that a save of version 0.1 has given as bare bits, if the report so far or one of the
  /// save's enums shows that the scripts have changed.
  void report_bare_flags();

  // These take the value's own bytes.

  /// Whether `type` can hold the value exactly.
  bool fits(ByteReader in, const SavedType &saved, const ValueType &type);
  /// The value must fit.
  void read(ByteReader in, const SavedType &saved, const ValueType &type, void *value);
  /// Reads the value if it fits, and reports a change of type. `subject` names it.
  void read_or_keep(ByteReader in, const SavedType &saved, const ValueType &type, void *value,
                    const std::string &subject);

  /// Members are matched by name.
  void read_members(ByteReader in, const SavedType &saved, const ValueType &type, void *value);

private:
  struct SavedSequence {
    const SavedType *element;
    std::size_t length;
    ByteReader elements;
  };

  SavedType read_type(ByteReader &in, ByteReader &labels);
  void follow_flags(const SavedProperties::Entry &entry, ULONG &bits);
  /// Reads the number of one.
  const SavedSequence &sequence(ByteReader &in);

  SaveReader &file_;
  Core &core_;
  NoteTaker &notes_;
  AssetMender assets_;
  std::map<std::pair<std::string_view, std::string_view>, std::vector<SavedType::Enumerator>> flags_;
  /// The `flags` properties, by their titles, that got bits which the save does not name.
  std::map<std::string, const EnumType *> bare_flags_;
  std::deque<SavedType> types_;
  std::vector<SavedSequence> sequences_;
  /// How many more elements may be looked at, so that a small save cannot unfold into a huge world.
  std::size_t element_allowance_ = 0;
  int depth_ = 0;
  /// What `fits` and `read` have met, for the report: a number of another type, and equal keys.
  bool is_retyped_ = false;
  bool has_merged_ = false;
};

} // namespace es::detail
