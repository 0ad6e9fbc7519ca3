// The two editions of the program that a load knows: the one that made the save, and its own.
#pragma once

#include "encoding/container.h"
#include "world/registry.h"

#include <es/detail/program_model.h>
#include <es/detail/state_stack.h>

namespace es::detail {

/// The bits of a record of the chunk `line`.
inline constexpr std::uint8_t kClassHasHealth = 1, kClassCanWait = 2, kClassHoldsFreeProcedure = 4;

class SavedProgram final : public ProgramModel {
public:
  /// Reads the chunks `line`, PROC and `fact`.
  explicit SavedProgram(SaveReader &file);

  const ClassModel *find_class(std::string_view name) const override;
  std::vector<const ClassModel *> classes() const override;
  /// One that the save does not describe has only its name.
  ClassModel &class_named(std::string_view name);
  /// Reads an index into PROC.
  const ProcedureModel &procedure(ByteReader &in) const {
    return *procedures_[in.index(procedures_.size(), "procedure")];
  }

private:
  void read_class(ByteReader &in);
  void read_procedure(ByteReader &in, ByteReader &facts);

  SaveReader &file_;
  std::map<std::string, ClassModel, std::less<>> classes_;
  std::vector<const ProcedureModel *> procedures_;
};

/// It describes a class when that is first asked for.
class CurrentProgram final : public ProgramModel {
public:
  explicit CurrentProgram(const Registry &registry) : registry_(registry) {}

  const ClassModel *find_class(std::string_view name) const override;
  std::string event_name(const std::string &saved) const override;
  const ClassModel &model_of(const EntityClass &type) const;

  static const Procedure &source_of(const ProcedureModel &model) {
    return *static_cast<const Procedure *>(model.source);
  }

private:
  const Registry &registry_;
  mutable std::map<const EntityClass *, ClassModel> classes_;
};

} // namespace es::detail
