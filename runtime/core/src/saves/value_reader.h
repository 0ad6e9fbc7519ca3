#pragma once

#include "container.h"
#include "saved_type.h"

#include <es/saves.h>

namespace es::detail {

/// Builds a load report, with one note for all the times that the same thing happens.
class NoteTaker {
public:
  /// The message is the subject and then `predicate`.
  void add(LoadNote::Kind kind, const std::string &subject, const std::string &predicate);
  LoadReport finish() { return std::move(report_); }

private:
  LoadReport report_;
  std::unordered_map<std::string, std::size_t> indices_;
};

/// Reads saved values into types that may have changed since.
class ValueReader {
public:
  /// Reads the chunk TYPE.
  ValueReader(SaveReader &file, Core &core, NoteTaker &notes);

  /// Reads the index of a type.
  const SavedType &type(ByteReader &in) const { return types_[in.index(types_.size(), "type")]; }
  /// Reads an id, which must be that of an entity.
  CEntity &entity(ByteReader &in) const;

  // These take the value's own bytes.

  /// Whether `type` can hold the value exactly.
  bool fits(ByteReader in, const SavedType &saved, const ValueType &type) const;
  /// The value must fit.
  void read(ByteReader in, const SavedType &saved, const ValueType &type, void *value);
  /// Reads the value if it fits, and reports a change of type. `subject` names it.
  void read_or_keep(ByteReader in, const SavedType &saved, const ValueType &type, void *value,
                    const std::string &subject);

  /// Members are matched by name.
  void read_event(ByteReader in, const SavedType &saved, const EventType &type, void *event);

private:
  SavedType read_type(ByteReader &in);

  SaveReader &file_;
  Core &core_;
  NoteTaker &notes_;
  std::deque<SavedType> types_;
};

} // namespace es::detail
