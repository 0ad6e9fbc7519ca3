#include "schema/schema_model.h"

#include "schema/lookup.h"

namespace ecc::schema {

static void addProcedure(es::detail::ClassModel &owner, const Procedure &procedure) {
  es::detail::ProcedureModel &model = owner.procedures.emplace_back();
  model.owner = &owner;
  model.name = procedure.name;
  model.former_names = procedure.was;
  model.overridden = procedure.overrides.substr(procedure.overrides.find_last_of(": ") + 1);
  model.is_restartable = procedure.restartable;
  model.outline = procedure.outline;
  model.summary = es::detail::read_summary(procedure.summary);
  model.details = es::detail::read_details(procedure.details, procedure.outline);
  model.source = &procedure;
  model.locals_at = [&procedure](std::size_t state) {
    std::vector<es::detail::KeptLocal> locals;
    for (const Variable &local : procedure.states[state].locals) locals.push_back({local.name, local.needed});
    return locals;
  };
}

SchemaModel::SchemaModel(const Schema &schema) : schema_(schema) {
  for (const Class &entity : schema.classes) {
    es::detail::ClassModel &model = classes_[&entity];
    const std::vector<const Class *> lineage = lineageOf(schema, &entity);
    const std::string &root = lineage.back()->base;
    // Only a damaged schema has bases that lead in a circle.
    if (lineage.size() > 1 && baseOf(schema, *lineage.back()) == nullptr) model.base = &classes_[lineage[1]];
    model.name = entity.name;
    model.has_health = root != "CEntity";
    model.can_wait = model.has_health && root != "CLiveEntity";
    model.holds_free_procedure = entity.isFreeProcedure;
    model.has_unknown_base = model.can_wait && root != "CRationalEntity";
    for (const Procedure &procedure : entity.procedures) addProcedure(model, procedure);
  }
}

const es::detail::ClassModel *SchemaModel::find_class(std::string_view name) const {
  const Class *entity = findSaved(schema_.classes, std::string(name));
  return entity == nullptr ? nullptr : &classes_.at(entity);
}

std::vector<const es::detail::ClassModel *> SchemaModel::classes() const {
  std::vector<const es::detail::ClassModel *> all;
  all.reserve(classes_.size());
  for (const auto &[entity, type] : classes_) all.push_back(&type);
  return all;
}

std::string SchemaModel::event_name(const std::string &saved) const {
  const Event *event = findSaved(schema_.events, saved);
  return event == nullptr ? saved : event->name;
}

} // namespace ecc::schema
