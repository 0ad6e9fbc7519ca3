#pragma once

#include "schema/schema.h"

#include <es/detail/program_model.h>

#include <map>

namespace ecc::schema {

/// A schema in the form that the rules for saves take. The schema must outlive it.
class SchemaModel final : public es::detail::ProgramModel {
public:
  explicit SchemaModel(const Schema &schema);
  SchemaModel(const SchemaModel &) = delete;
  SchemaModel &operator=(const SchemaModel &) = delete;

  const es::detail::ClassModel *find_class(std::string_view name) const override;
  std::vector<const es::detail::ClassModel *> classes() const override;
  std::string event_name(const std::string &saved) const override;

  static const Procedure &sourceOf(const es::detail::ProcedureModel &procedure) {
    return *static_cast<const Procedure *>(procedure.source);
  }

private:
  const Schema &schema_;
  std::map<const Class *, es::detail::ClassModel> classes_;
};

} // namespace ecc::schema
