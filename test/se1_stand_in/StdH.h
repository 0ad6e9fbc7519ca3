// A stand-in for the part of Serious Engine 1's interface that generated code must fit, so that se1 output
// can be run without the engine. It behaves as docs/language.md says the engine does. It is C++98, as the
// output is.
#ifndef SE1_STAND_IN_H
#define SE1_STAND_IN_H

#include <cstddef>
#include <cstdio>
#include <string>
#include <vector>

typedef int INDEX, BOOL, SLONG;
typedef unsigned int ULONG, COLOR;
typedef float FLOAT, TIME, ANGLE, RANGE;
#define TRUE 1
#define FALSE 0
#define ENF_DELETED 4U
#define DECL_DLL
#define ASSERT(condition) ((void)0)
#define ASSERTMSG(condition, text) ((void)0)
#define ARRAYCOUNT(array) (sizeof(array) / sizeof((array)[0]))
#define DEBUGSTRING(text) text
#define DECLARE_CTFILENAME(name, text) extern const char *name
#define THINKTIME_NEVER (-1.0F)

void CPrintF(const char *format, ...);

class CTString {
public:
  CTString(const char *text = "") : text_(text) {}
  operator const char *() const { return text_.c_str(); }

private:
  std::string text_;
};

class CEntityEvent {
public:
  CEntityEvent(SLONG code) : ee_slEvent(code) {}
  virtual ~CEntityEvent() {}
  virtual CEntityEvent *MakeCopy() { return new CEntityEvent(*this); }
  SLONG ee_slEvent;
};

#define EVENTCODE_EInternal 0x50000
#define EVENTCODE_EVoid 0x50001
#define EVENTCODE_EReturn 0x50002
#define EVENTCODE_EBegin 0x50003
#define EVENTCODE_ETimer 0x50004
template <SLONG Code> struct CBuiltinEvent : CEntityEvent {
  CBuiltinEvent() : CEntityEvent(Code) {}
  virtual CEntityEvent *MakeCopy() { return new CBuiltinEvent(*this); }
};
typedef CBuiltinEvent<EVENTCODE_EInternal> EInternal;
typedef CBuiltinEvent<EVENTCODE_EVoid> EVoid;
typedef CBuiltinEvent<EVENTCODE_EReturn> EReturn;
typedef CBuiltinEvent<EVENTCODE_EBegin> EBegin;
typedef CBuiltinEvent<EVENTCODE_ETimer> ETimer;

template <class T> void ClearToDefault(T &value) { value = T(); }

class CWorld;
class CPlacement3D {};
class CDLLEntityClass;

class CEntity {
public:
  typedef BOOL (CEntity::*pEventHandler)(const CEntityEvent &);

  CEntity() : en_pdec(NULL) {}
  virtual ~CEntity() {}
  virtual void SetDefaultProperties() {}
  virtual BOOL HandleEvent(const CEntityEvent & /*event*/) { return FALSE; }
  virtual void OnInitialize(const CEntityEvent &event);

  void Initialize(const CEntityEvent &event = EVoid()) { OnInitialize(event); }
  void InitAsVoid() {}
  ULONG GetFlags() const { return 0; }
  void SendEvent(const CEntityEvent &event);
  CEntity *CreateEntity(const CPlacement3D &placement, SLONG component) const;
  CPlacement3D GetPlacement() const { return CPlacement3D(); }
  void Return(SLONG /*state*/, const CEntityEvent & /*event*/) {}

  const CDLLEntityClass *en_pdec;
};

/// Entities are never freed here, so nothing is counted.
typedef CEntity *CEntityPointer;

class CStateStack : public std::vector<SLONG> {
public:
  INDEX Count() const { return static_cast<INDEX>(size()); }
};

struct CTimerLink {
  CTimerLink() : linked(false) {}
  BOOL IsLinked() const { return linked ? TRUE : FALSE; }
  bool linked;
};

class CRationalEntity : public CEntity {
public:
  CRationalEntity() : en_timeTimer(THINKTIME_NEVER) {}
  virtual BOOL HandleEvent(const CEntityEvent &event);
  virtual void OnInitialize(const CEntityEvent &event);

  void Jump(SLONG from, SLONG to, BOOL overridable, const CEntityEvent &event);
  void Call(SLONG from, SLONG to, BOOL overridable, const CEntityEvent &event);
  void Return(SLONG from, const CEntityEvent &event);
  void SetTimerAt(TIME time);
  void SetTimerAfter(TIME delay);
  void UnsetTimer() { SetTimerAt(THINKTIME_NEVER); }

  CStateStack en_stslStateStack;
  CTimerLink en_lnInTimers;
  TIME en_timeTimer;

private:
  void UnwindTo(SLONG state);
};

struct CEntityPropertyEnumValue {
  INDEX value;
  const char *label;
};
struct CEntityPropertyEnumType {
  CEntityPropertyEnumValue *values;
  std::size_t count;
};
#define EP_ENUMBEG(name) CEntityPropertyEnumValue name##_values[] = {
#define EP_ENUMVALUE(value, label) {value, label}
#define EP_ENUMEND(name)                                                                                     \
  }                                                                                                          \
  ;                                                                                                          \
  CEntityPropertyEnumType name##_enum = {name##_values, ARRAYCOUNT(name##_values)}

struct CEntityProperty {
  enum Type {
    EPT_ENUM,
    EPT_BOOL,
    EPT_FLOAT,
    EPT_COLOR,
    EPT_STRING,
    EPT_RANGE,
    EPT_ENTITYPTR,
    EPT_INDEX,
    EPT_ANGLE,
    EPT_FLAGS
  };
  CEntityProperty() {}
  CEntityProperty(Type /*type*/, CEntityPropertyEnumType * /*labels*/, ULONG /*id*/, std::size_t /*offset*/,
                  const char * /*label*/, char /*shortcut*/, unsigned long /*colour*/, ULONG /*flags*/) {}
};

enum EntityComponentType { ECT_MODEL, ECT_TEXTURE, ECT_SOUND, ECT_CLASS };
struct CEntityComponent {
  CEntityComponent(EntityComponentType /*type*/ = ECT_MODEL, SLONG component = 0, const char *file = "")
      : id(component), path(file) {}
  SLONG id;
  const char *path;
};

struct CEventHandlerEntry {
  SLONG state;
  SLONG overridden;
  CEntity::pEventHandler method;
  const char *name;
};

class CDLLEntityClass {
public:
  const CEventHandlerEntry *handlers;
  std::size_t handlerCount;
  const CEntityComponent *components;
  std::size_t componentCount;
  const CDLLEntityClass *base;
  CEntity *(*create)();
};
extern CDLLEntityClass CEntity_DLLClass, CRationalEntity_DLLClass;

#define ENTITY_CLASSDEFINITION(name, base, label, thumbnail, id)                                             \
  CDLLEntityClass name##_DLLClass = {name##_handlers,     name##_handlersct, name##_components,              \
                                     name##_componentsct, &base##_DLLClass,  &name##_New}

/// A class of the program under test, and the name of its file without the extension.
struct ClassFile {
  const char *stem;
  const CDLLEntityClass *type;
};

/// Creates an entity of the last class and runs the ticks, printing with `[tick]` stamps.
void RunProgram(const std::vector<ClassFile> &classes, long ticks);

#endif
