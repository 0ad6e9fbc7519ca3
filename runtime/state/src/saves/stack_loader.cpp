#include "saves/stack_loader.h"

#include "description/layout.h"
#include "saves/identities.h"
#include "strands/task_records.h"

namespace es::detail {
namespace {

/// Searches the bases too, where a procedure may have moved.
const Procedure *find_inherited(const EntityClass *owner, std::string_view name) {
  for (; owner != nullptr; owner = owner->base)
    if (const Procedure *procedure = find_saved_procedure(*owner, name)) return procedure;
  return nullptr;
}

bool can_run(const CEntity &entity, const Procedure *procedure) {
  return procedure != nullptr && StrandAccess::first_strand(entity) != nullptr &&
         entity.GetClass().derives_from(*procedure->owner);
}

} // namespace

StackLoader::StackLoader(SaveReader &file, Core &core, ValueReader &values, NoteTaker &notes,
                         const LoadOptions &options)
    : file_(file), core_(core), values_(values), notes_(notes), options_(options) {
  for (ByteReader in = file.chunk("PROC"); !in.done();) read_procedure(in);
  for (ByteReader in = file.chunk("STAT"); !in.done();) read_state(in);
}

void StackLoader::read_procedure(ByteReader &in) {
  SavedProcedure &saved = procedures_.emplace_back();
  const std::string_view owner_name = file_.name(in);
  const std::string_view name = file_.name(in);
  saved.title = std::string(owner_name) + "::" + std::string(name);
  Outline &outline = saved.outline;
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

  const EntityClass *owner = find_saved_class(core_.registry, owner_name);
  saved.procedure = find_inherited(owner, name);
  // A base's procedure of the same name is other code, unless this one has moved there unchanged.
  if (saved.procedure != nullptr && saved.procedure->owner != owner &&
      outline_of(*saved.procedure).statements != outline.statements)
    saved.procedure = nullptr;
  if (saved.procedure == nullptr) return;
  outline.rename(
      [&](const std::string &event) {
        const EventType *type = find_saved_event(core_.registry, event);
        return type == nullptr ? event : type->name;
      },
      [&](const std::string &callee) {
        const Procedure *procedure = find_inherited(owner, callee);
        return procedure == nullptr ? callee : procedure->name;
      });
  saved.current = outline_of(*saved.procedure);
  saved.matcher.emplace(outline, saved.current);
  const auto strands_in = [](const Outline &of) {
    return std::ranges::count(of.states, "strand", &StateKey::kind);
  };
  if (const auto before = strands_in(outline), now = strands_in(saved.current); before != now)
    notes_.add(now > before ? LoadNote::Kind::Added : LoadNote::Kind::Removed, saved.title,
               "has another number of arms and branches now; a frame starts none that it is already past");
}

void StackLoader::read_state(ByteReader &in) {
  SavedState &saved = states_.emplace_back();
  const SavedProcedure &owner = procedures_[in.index(procedures_.size(), "procedure")];
  const std::uint32_t index = in.index(owner.outline.states.size(), "state");
  saved.procedure = &owner;
  saved.key = &owner.outline.states[index];
  saved.line = in.u32();
  std::vector<std::string> saved_names;
  for (std::uint32_t left = in.u32(); left > 0; --left) {
    saved_names.emplace_back(file_.name(in));
    saved.locals.push_back({&values_.type(in)});
  }

  if (owner.procedure == nullptr) {
    saved.problem = "the procedure is gone";
    return;
  }
  const StateMatch match = owner.matcher->match(index);
  if (!match.state) {
    saved.problem = match.problem;
    saved.is_unmatched = saved.key->is_wait();
    return;
  }
  const State &state = owner.procedure->states[*match.state];
  const std::vector<const Local *> kept = locals_at(state);
  std::vector<std::string> names;
  names.reserve(kept.size());
  for (const Local *local : kept) names.emplace_back(local->field.name);
  for (std::size_t local = 0; local < names.size(); ++local) {
    const std::optional<std::size_t> source = match_local(saved_names, names, local);
    const bool is_needed = state.position < kept[local]->needed_until;
    if (source) {
      saved.locals[*source].field = &kept[local]->field;
      saved.locals[*source].is_needed = is_needed;
      saved.locals[*source].title = owner.title + "::" + names[local];
    } else if (is_needed) {
      saved.problem = "the save has no value for the kept local '" + names[local] + "'";
      return;
    }
  }
  saved.state = &state;
}

std::vector<CEntity *> StackLoader::run() {
  std::vector<CEntity *> restarted;
  ULONG last_id = 0;
  for (ByteReader in = file_.chunk("STAK"); !in.done();) {
    CEntity &entity = values_.entity(in);
    if (entity.en_ulID <= std::exchange(last_id, entity.en_ulID)) in.corrupt("the ids do not rise");
    if (read_stack(in, entity)) restarted.push_back(&entity);
  }
  read_tasks(restarted);
  for (CEntity *entity : core_.entities.slots()) {
    const Strand *strand =
        entity == nullptr || has_tasks(*entity) ? nullptr : StrandAccess::first_strand(*entity);
    for (const Frame &frame : strand == nullptr ? std::span<Frame>() : StrandAccess::frames(*strand))
      if (place_of(*frame.state).depth != 0)
        throw Error(formatted("%s #%u cannot resume: its wait in %s is in an arm or a branch now",
                              entity->GetClass().name, entity->en_ulID, frame.state->procedure->name));
  }
  return restarted;
}

void StackLoader::read_tasks(const std::vector<CEntity *> &restarted) {
  TaskRestorer restorer;
  ULONG last_id = 0;
  for (ByteReader in = file_.chunk("STRD"); !in.done();) {
    CEntity &entity = values_.entity(in);
    if (entity.en_ulID <= std::exchange(last_id, entity.en_ulID)) in.corrupt("the ids do not rise");
    const auto refuse = [&](const std::string &problem) {
      throw Error(formatted("%s #%u cannot resume: %s", entity.GetClass().name, entity.en_ulID, problem));
    };
    const std::vector<Task *> tasks = restorer.rebuild(entity, in.part(in.u32()));
    const bool restarts = std::ranges::count(restarted, &entity) > 0;
    if (restarts && !tasks.empty())
      refuse("a procedure cannot start again while the entity has other strands");
    if (restarts) tasks_of(entity)->timer.reset();
    for (Task *task : tasks) {
      std::string problem;
      if (const SavedState *lost = read_frames(in, entity, &task->own, problem))
        refuse(formatted("%s rests at %s (line %u when saved), but %s", lost->procedure->title,
                         lost->key->describe(), lost->line, problem));
    }
    if (!TaskRestorer::attach_frames(entity)) refuse("a wait has moved into or out of an arm or a branch");
  }
  restorer.link();
}

const StackLoader::SavedState *StackLoader::read_frames(ByteReader &in, CEntity &entity, Strand *strand,
                                                        std::string &problem) {
  if (strand != nullptr) StrandAccess::unwind(*strand, 0, core_.pool);
  const SavedState *lost = nullptr;
  for (std::uint32_t left = in.u32(); left > 0; --left) {
    const SavedState &saved = states_[in.index(states_.size(), "state")];
    const ByteReader locals = in;
    for (const SavedLocal &local : saved.locals) in.raw(local.type->size);
    if (lost != nullptr) continue;
    problem = push_frame(locals, entity, strand, saved);
    if (!problem.empty()) lost = &saved;
  }
  return lost;
}

bool StackLoader::read_stack(ByteReader &in, CEntity &entity) {
  std::string problem;
  const SavedState *lost = read_frames(in, entity, StrandAccess::first_strand(entity), problem);
  // A destroyed entity gets no more events, so its frames are not worth refusing a save for.
  if (lost == nullptr || (entity.en_ulFlags & ENF_DELETED) != 0) return false;
  recover(entity, *lost, problem);
  return true;
}

std::string StackLoader::push_frame(ByteReader locals, CEntity &entity, Strand *strand,
                                    const SavedState &saved) {
  if (saved.state == nullptr) return saved.problem;
  if (!can_run(entity, saved.state->procedure)) return "the entity's class no longer has the procedure";
  ByteReader trial = locals;
  for (const SavedLocal &local : saved.locals) {
    const ByteReader bytes = trial.part(local.type->size);
    if (local.is_needed && !values_.fits(bytes, *local.type, *local.field->type))
      return formatted("the kept local '%s' cannot hold the saved value now", local.field->name);
  }
  void *frame = StrandAccess::push(*strand, *saved.state, core_.pool).locals;
  for (const SavedLocal &local : saved.locals) {
    const ByteReader bytes = locals.part(local.type->size);
    if (local.field != nullptr)
      values_.read_or_keep(bytes, *local.type, *local.field->type, local.field->address(frame), local.title);
  }
  return "";
}

Recovery StackLoader::decide(CEntity &entity, const SavedState &saved, const LostWait &lost) const {
  const Recovery own = EntityAccess::work_on(entity, [&] { return entity.OnLostWait(lost); });
  if (own != Recovery::Undecided) return own;
  const Procedure *procedure = saved.procedure->procedure;
  if (procedure != nullptr && is_restartable(*procedure)) return Recovery::RestartProcedure;
  return options_.on_lost_wait ? options_.on_lost_wait(entity, lost) : Recovery::Undecided;
}

void StackLoader::recover(CEntity &entity, const SavedState &saved, const std::string &problem) {
  const LostWait lost{saved.procedure->title, saved.key->label, saved.key->describe(), problem};
  const std::string story =
      formatted("rests at %s (line %u when saved), but %s", lost.wait, saved.line, problem);
  const Recovery recovery = decide(entity, saved, lost);
  Strand *strand = StrandAccess::first_strand(entity);

  const Procedure *restarting = nullptr;
  if (strand != nullptr && (recovery == Recovery::RestartProcedure || recovery == Recovery::RestartMain)) {
    auto depth =
        static_cast<std::uint32_t>(recovery == Recovery::RestartMain ? 0 : strand->en_stslStateStack.Count());
    if (recovery == Recovery::RestartProcedure && can_run(entity, saved.procedure->procedure))
      restarting = saved.procedure->procedure;
    else if (depth > 0)
      restarting = StrandAccess::frames(*strand)[--depth].state->procedure;
    else
      restarting = EntityAccess::loaded_class(entity).main();
    StrandAccess::unwind(*strand, depth, core_.pool);
  }
  if (restarting == nullptr) {
    const std::string name =
        lost.label.empty() ? saved.procedure->outline.place_name(*saved.key) : lost.label;
    throw Error(
        formatted("%s #%u cannot resume: %s %s", entity.GetClass().name, entity.en_ulID, lost.procedure,
                  story) +
        (saved.is_unmatched ? "; put [[was(\"" + name + "\")]] before the wait that takes its place" : ""));
  }
  StrandAccess::push(*strand, restarting->states.front(), core_.pool);
  core_.timers.cancel(*strand);
  notes_.add(LoadNote::Kind::Restarted, lost.procedure,
             formatted("%s, so %s::%s starts again", story, restarting->owner->name, restarting->name));
}

} // namespace es::detail
