#include "saves/program_models.h"

#include "description/layout.h"
#include "saves/identities.h"

namespace es::detail {

SavedProgram::SavedProgram(SaveReader &file) : file_(file) {
  for (ByteReader in = file.chunk("line"); !in.done();) read_class(in);
  ByteReader facts = file.chunk("fact");
  for (ByteReader in = file.chunk("PROC"); !in.done();) read_procedure(in, facts);
}

const ClassModel *SavedProgram::find_class(std::string_view name) const {
  const auto found = classes_.find(name);
  return found == classes_.end() ? nullptr : &found->second;
}

std::vector<const ClassModel *> SavedProgram::classes() const {
  std::vector<const ClassModel *> all;
  all.reserve(classes_.size());
  for (const auto &[name, type] : classes_) all.push_back(&type);
  return all;
}

ClassModel &SavedProgram::class_named(std::string_view name) {
  const auto [entry, is_new] = classes_.try_emplace(std::string(name));
  if (is_new) {
    entry->second.name = name;
    entry->second.is_described = false;
  }
  return entry->second;
}

void SavedProgram::read_class(ByteReader &in) {
  const std::string_view name = file_.name(in);
  // Bases come first, so they cannot lead in a circle.
  const ClassModel *base = find_class(file_.name(in));
  if (find_class(name) != nullptr) in.corrupt("a class is there twice");
  ClassModel &type = class_named(name);
  type.base = base;
  type.is_described = true;
  const std::uint8_t traits = in.u8();
  type.has_health = (traits & kClassHasHealth) != 0;
  type.can_wait = (traits & kClassCanWait) != 0;
  type.holds_free_procedure = (traits & kClassHoldsFreeProcedure) != 0;
  for (std::uint32_t left = in.u32(); left > 0; --left) {
    ProcedureModel &procedure = type.procedures.emplace_back();
    procedure.owner = &type;
    procedure.name = file_.name(in);
    procedure.overridden = file_.name(in);
    procedure.summary = read_summary(file_.name(in));
  }
}

void SavedProgram::read_procedure(ByteReader &in, ByteReader &facts) {
  ClassModel &owner = class_named(file_.name(in));
  const std::string_view name = file_.name(in);
  const auto listed = std::ranges::find(owner.procedures, name, &ProcedureModel::name);
  ProcedureModel &procedure = listed != owner.procedures.end() ? *listed : owner.procedures.emplace_back();
  procedures_.push_back(&procedure);
  procedure.owner = &owner;
  procedure.name = name;
  Outline &outline = procedure.outline = {};
  for (std::uint32_t left = in.u32(); left > 0; --left) outline.statements.push_back(in.u32());
  outline.states.emplace_back();
  for (std::uint32_t left = in.u32(); left > 0; --left) {
    StateKey &state = outline.states.emplace_back();
    state.kind = file_.name(in);
    state.after = in.u8() != 0;
    state.place = in.index(outline.statements.size(), "statement");
    state.label = file_.name(in);
    state.nesting = file_.name(in);
    state.callee = file_.name(in);
    for (std::uint32_t events = in.u32(); events > 0; --events) state.events.emplace_back(file_.name(in));
  }
  procedure.details = facts.done() ? std::nullopt : read_details(file_.name(facts), outline);
}

const ClassModel *CurrentProgram::find_class(std::string_view name) const {
  const EntityClass *type = find_saved_class(registry_, name);
  return type == nullptr ? nullptr : &model_of(*type);
}

std::string CurrentProgram::event_name(const std::string &saved) const {
  const EventType *type = find_saved_event(registry_, saved);
  return type == nullptr ? saved : type->name;
}

const ClassModel &CurrentProgram::model_of(const EntityClass &type) const {
  const auto [entry, is_new] = classes_.try_emplace(&type);
  ClassModel &model = entry->second;
  if (!is_new) return model;
  model.name = type.name;
  model.base = type.base == nullptr ? nullptr : &model_of(*type.base);
  model.has_health = type.derives_from(CLiveEntity::es_class);
  model.can_wait = type.detail.is_rational;
  model.holds_free_procedure = type.detail.is_free_procedure;
  for (const Procedure *procedure : type.detail.procedures) {
    ProcedureModel &own = model.procedures.emplace_back();
    own.owner = &model;
    own.name = procedure->name;
    own.former_names = former_names(type.module, Annotation::Kind::ProcedureWas, procedure->name);
    own.overridden = overridden_name(*procedure);
    own.is_restartable = is_restartable(*procedure);
    own.outline = outline_of(*procedure);
    own.summary = read_summary(procedure->identity.es_summary);
    own.details = read_details(procedure->identity.es_details, own.outline);
    own.source = procedure;
    own.locals_at = [procedure](std::size_t index) {
      const State &state = procedure->states[index];
      std::vector<KeptLocal> locals;
      for (const Local *local : locals_at(state))
        locals.push_back({local->field.name, state.position < local->needed_until});
      return locals;
    };
  }
  return model;
}

} // namespace es::detail
