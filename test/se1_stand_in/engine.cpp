#include "StdH.h"

#include <algorithm>
#include <cstdarg>
#include <deque>
#include <list>
#include <memory>
#include <stdexcept>

CDLLEntityClass CEntity_DLLClass{};
CDLLEntityClass CRationalEntity_DLLClass{};

namespace {

struct Session {
  std::vector<ClassFile> classes;
  std::vector<std::unique_ptr<CEntity>> entities;
  std::deque<std::pair<CEntity *, std::unique_ptr<CEntityEvent>>> queue;
  /// By due time. Among equal times the one set last comes first.
  std::list<CRationalEntity *> timers;
  long tick = 0;
  TIME now = 0;
  bool atLineStart = true;
};

Session session;

template <class Matches>
std::pair<const CDLLEntityClass *, const CEventHandlerEntry *> findHandler(const CDLLEntityClass *type,
                                                                           const Matches &matches) {
  for (; type != nullptr; type = type->base)
    for (std::size_t index = 0; index < type->handlerCount; ++index)
      if (matches(type->handlers[index])) return {type, &type->handlers[index]};
  return {};
}

BOOL runState(CEntity &entity, SLONG state, const CEntityEvent &event) {
  const CEventHandlerEntry *entry =
      findHandler(entity.en_pdec, [&](const CEventHandlerEntry &e) { return e.state == state; }).second;
  return entry == nullptr ? FALSE : (entity.*entry->method)(event);
}

/// The search for an override of an override begins at the class where the first was found.
SLONG overrideOf(const CDLLEntityClass *type, SLONG state) {
  const auto [owner, entry] =
      findHandler(type, [&](const CEventHandlerEntry &e) { return e.overridden == state; });
  return entry == nullptr ? state : overrideOf(owner, entry->state);
}

CEntity *create(const CDLLEntityClass &type) {
  CEntity *entity = session.entities.emplace_back(type.create()).get();
  entity->en_pdec = &type;
  entity->SetDefaultProperties();
  return entity;
}

void drain() {
  for (; !session.queue.empty(); session.queue.pop_front())
    session.queue.front().first->HandleEvent(*session.queue.front().second);
}

} // namespace

void CPrintF(const char *format, ...) {
  std::string text(4096, '\0');
  std::va_list arguments;
  va_start(arguments, format);
  text.resize(static_cast<std::size_t>(std::vsnprintf(text.data(), text.size(), format, arguments)));
  va_end(arguments);
  for (const char c : text) {
    if (session.atLineStart) std::printf("[%ld] ", session.tick);
    std::putchar(c);
    session.atLineStart = c == '\n';
  }
}

void CEntity::OnInitialize(const CEntityEvent &event) { runState(*this, 1, event); }

void CEntity::SendEvent(const CEntityEvent &event) {
  session.queue.emplace_back(this, const_cast<CEntityEvent &>(event).MakeCopy());
}

CEntity *CEntity::CreateEntity(const CPlacement3D & /*placement*/, SLONG component) const {
  for (std::size_t index = 0; index < en_pdec->componentCount; ++index)
    for (const ClassFile &file : session.classes)
      if (en_pdec->components[index].id == component &&
          en_pdec->components[index].path == "EFNMClasses\\" + std::string(file.stem) + ".ecl")
        return create(*file.type);
  throw std::runtime_error("no such class component");
}

void CRationalEntity::OnInitialize(const CEntityEvent &event) {
  UnsetTimer();
  en_stslStateStack.assign(1, 1);
  HandleEvent(event);
}

BOOL CRationalEntity::HandleEvent(const CEntityEvent &event) {
  for (std::size_t index = en_stslStateStack.size(); index-- > 0;)
    if (runState(*this, en_stslStateStack.at(index), event) != FALSE) return TRUE;
  return FALSE;
}

void CRationalEntity::UnwindTo(SLONG state) {
  const auto newest = std::find(en_stslStateStack.rbegin(), en_stslStateStack.rend(), state);
  if (newest == en_stslStateStack.rend()) throw std::runtime_error("the running state is not on the stack");
  en_stslStateStack.erase(newest.base(), en_stslStateStack.end());
}

void CRationalEntity::Jump(SLONG from, SLONG to, BOOL overridable, const CEntityEvent &event) {
  UnwindTo(from);
  en_stslStateStack.back() = overridable != FALSE ? overrideOf(en_pdec, to) : to;
  HandleEvent(event);
}

void CRationalEntity::Call(SLONG from, SLONG to, BOOL overridable, const CEntityEvent &event) {
  UnwindTo(from);
  en_stslStateStack.push_back(overridable != FALSE ? overrideOf(en_pdec, to) : to);
  HandleEvent(event);
}

void CRationalEntity::Return(SLONG from, const CEntityEvent &event) {
  UnwindTo(from);
  en_stslStateStack.pop_back();
  HandleEvent(event);
}

void CRationalEntity::SetTimerAt(TIME time) {
  session.timers.remove(this);
  en_timeTimer = time;
  en_lnInTimers.linked = time != THINKTIME_NEVER;
  const auto isNotEarlier = [&](const CRationalEntity *other) { return other->en_timeTimer >= time; };
  if (en_lnInTimers.linked)
    session.timers.insert(std::find_if(session.timers.begin(), session.timers.end(), isNotEarlier), this);
}

void CRationalEntity::SetTimerAfter(TIME delay) { SetTimerAt(session.now + delay); }

void RunProgram(const std::vector<ClassFile> &classes, long ticks) {
  session = Session();
  session.classes = classes;
  create(*classes.back().type)->Initialize();
  while (session.tick < ticks) {
    ++session.tick;
    session.now += 0.05F;
    drain();
    while (!session.timers.empty() && session.timers.front()->en_timeTimer <= session.now + 0.0001F) {
      session.timers.front()->SendEvent(ETimer());
      session.timers.front()->UnsetTimer();
    }
    drain();
  }
}
