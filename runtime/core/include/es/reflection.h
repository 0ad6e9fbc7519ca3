// The constant tables that describe classes, events and values. Generated code defines them.
#pragma once

#include <es/asset.h>
#include <es/catalog.h>
#include <es/detail/identity.h>
#include <es/life_cycle.h>
#include <es/vocabulary/numbers.h>

#include <span>
#include <string>
#include <string_view>

// X11 defines it. Each name that it takes has a second one here.
#pragma push_macro("Bool")
#undef Bool

class CDLLEntityClass;
class CEntity;
class CEntityEvent;
class CTrait;
class CTStream;
class CWorld;

namespace es {

struct EntityClass;
struct EventType;
struct ValueType;
struct TraitType;

struct EnumValue {
  SLONG value = 0;
  const char *name = nullptr;
  const char *label = nullptr;
};

struct EnumType {
  const char *name;
  std::span<const EnumValue> values;
};

/// Specialise this to make a type of your own a value that properties, events and frames can hold:
///
///     template <> struct es::ValueTraits<Loot> {
///       static constexpr const char *name = "Loot";
///       static std::string print(const Loot &);
///       static bool parse(std::string_view, Loot &);   // accepts whatever print wrote
///     };
template <class T> struct ValueTraits {};

/// A member of an event or a struct, or a kept local.
struct Field {
  const char *name = nullptr;
  const ValueType *type = nullptr;
  void *(*address)(void *owner) = nullptr;
  /// What `[[was]]` says of a member, with spaces between the names.
  const char *former_names = "";
};

namespace detail {

/// How the elements of a container are reached. Their order is part of its value.
struct SequenceCode {
  using Visit = void (*)(void *context, void *element);

  std::size_t (*length)(const void *value) = nullptr;
  /// Calls `visit` with each element, which that must not change.
  void (*read)(const void *value, Visit visit, void *context) = nullptr;
  /// Drops elements from the end, or adds new ones there, and calls `visit` with each to change it. A
  /// container that sorts its elements does so afterwards.
  void (*write)(void *value, std::size_t length, Visit visit, void *context) = nullptr;
  /// The most elements that it can have.
  std::size_t longest = ~std::size_t{0};
  /// Whether it sorts its elements and drops equal ones: a set, or a map, whose pairs go by their first half.
  bool is_sorted = false;
  bool is_map = false;
};

} // namespace detail

/// How a C++ type is built.
struct ValueType {
  enum class Kind : std::uint8_t {
    Bool,
    Signed,
    Unsigned,
    Real,
    Enum,
    String,
    EntityPointer,
    Array, ///< also vectors, matrices, planes, boxes, quaternions and placements
    Event,
    Text,   ///< has `ValueTraits`
    Opaque, ///< nothing is known about it
    Struct,
    Sequence, ///< has any number of elements
    Boolean = Bool,
  };

  Kind kind = Kind::Opaque;
  std::size_t size = 0;
  /// Null for a type that cannot be assigned.
  void (*assign)(void *to, const void *from) = nullptr;
  /// Arrays and sequences only.
  const ValueType *element = nullptr;
  /// Null for an enum that neither an .es file declares nor `ES_ENUM` describes.
  const EnumType *enum_type = nullptr;
  const EventType *event_type = nullptr;
  /// Of a `Text` or a `Struct`.
  const char *name = nullptr;
  /// These three are for `Text` only.
  std::string (*print)(const void *value) = nullptr;
  bool (*parse)(std::string_view text, void *value) = nullptr;
  /// Whether `parse` would succeed.
  bool (*accepts)(std::string_view text) = nullptr;
  /// `Struct` only. `members` serves for events too.
  std::span<const Field> fields{};
  const detail::SequenceCode *sequence = nullptr;
  /// The class that an `es::Ref` asks for. Null for a `CEntityPointer`.
  const EntityClass *referent = nullptr;
  /// Whether a `String` is a `std::string` rather than a `CTString`.
  bool is_std_string = false;
  std::uint64_t es_key = 0;

  /// Whether both describe one C++ type. Each DLL has objects of its own, so addresses do not tell.
  bool is(const ValueType &other) const { return this == &other || (es_key != 0 && es_key == other.es_key); }
  /// Arrays only.
  std::size_t element_count() const { return size / element->size; }
  /// Of a struct or an event.
  std::span<const Field> members() const;
};

namespace detail {

struct EventCode {
  std::size_t size;
  /// Whether the destructor can be skipped.
  bool is_trivial;
  CEntityEvent *(*construct)(void *memory);
  CEntityEvent *(*copy)(void *memory, const CEntityEvent &from);
};

} // namespace detail

struct EventType {
  const char *name;
  SLONG code;
  std::span<const Field> fields;
  detail::EventCode detail;
};

inline std::span<const Field> ValueType::members() const {
  return event_type != nullptr ? event_type->fields : fields;
}

/// What a property means to an editor. The classic types have the engine's numbers.
enum class PropertyType : std::uint8_t {
  Enum = 1,
  Bool,
  Float,
  Color,
  String,
  Range,
  EntityPointer,
  FileName,
  Index,
  Animation,
  IlluminationType,
  Box,
  Angle,
  Vector,
  Angles,
  Plane,
  ModelObject,
  Placement,
  AnimObject,
  FileNameNoDep,
  SoundObject,
  StringTrans,
  Quaternion,
  Matrix,
  Flags,
  ModelInstance,
  Double,
  Index64,
  DoubleVector,
  DoublePlane,
  DoubleBox,
  DoubleMatrix,
  DoubleQuaternion,
  Unsigned64,
  Time,
  Custom, ///< any other: see its `value_type`
  Boolean = Bool,
};

struct Property {
  /// The class id times 256, plus the id written in the script. Without one, a hash of the qualified name.
  ULONG id = 0;
  /// The member's name, such as `m_fSpeed`.
  const char *name = nullptr;
  PropertyType type{};
  /// The labels of an enum's values or of a set's flags, else null.
  const EnumType *enum_type = nullptr;
  /// Empty for a property that editors do not show.
  const char *label = nullptr;
  char shortcut = 0;
  COLOR colour = 0;
  ULONG flags = 0;
  const ValueType *value_type = nullptr;
  /// The entity must have the trait, or be of the class, that has the property.
  void *(*address)(CEntity &entity) = nullptr;
  /// Whether it is marked `[[networked]]`, and so is sent to mirror worlds.
  bool networked = false;
  /// Null for a property of a class.
  const TraitType *trait = nullptr;
  /// Whether it is marked `[[transient]]`, and so is no part of the world's state.
  bool transient = false;
};

/// What a level's map events can ask of an entity.
struct Input {
  const char *name = nullptr;
  /// Null for an input of a class.
  const TraitType *trait = nullptr;
  /// Use `es::fire_input`, which checks the entity.
  void (*es_call)(CEntity &entity, CEntity *activator, CEntity *caller) = nullptr;
  /// What `[[was]]` says, with spaces between the names.
  const char *former_names = "";
};

/// What a script announces, for a level to link to inputs.
struct Output {
  const char *name = nullptr;
  /// Null for an output of a class.
  const TraitType *trait = nullptr;
  /// What `[[was]]` says, with spaces between the names.
  const char *former_names = "";
};

struct Component {
  ULONG id = 0;
  ComponentKind kind{};
  const char *name = nullptr;
  const char *path = nullptr;
  bool editor_only = false;
};

namespace detail {

struct Procedure;

/// Each is null unless the class has the feature.
struct ClassHooks {
  void (*init_class)() = nullptr;
  void (*end_class)() = nullptr;
  void (*precache)(CDLLEntityClass *, INDEX) = nullptr;
  void (*world_init)(CWorld *) = nullptr;
  void (*world_tick)(CWorld *) = nullptr;
  void (*world_render)(CWorld *) = nullptr;
  void (*world_end)(CWorld *) = nullptr;
};

struct ClassCode {
  std::size_t size = 0;
  std::size_t alignment = 0;
  /// Null for an abstract class.
  CEntity *(*construct)(void *memory) = nullptr;
  bool is_rational = false;
  /// `HandleEvent` is `CRationalEntity`'s own, so events need not go through the virtual call.
  bool dispatches_directly = false;
  int slot_count = 1;
  std::span<const Procedure *const> procedures;
  ClassHooks hooks;
  /// No entity has this class. It holds a free procedure of its own name, which every entity that can wait
  /// may run.
  bool is_free_procedure = false;
  bool overrides_on_restored = true;
};

enum class TraitState : std::uint8_t {
  Active,
  Idle, ///< its entity is not initialised, or is destroyed
  Gone,
};

/// Room for one trait, and its state. The two share a word, so that an update reads as little as it can.
class TraitSlot {
public:
  TraitSlot(std::byte *memory, TraitState state) : marked_(memory + static_cast<int>(state)) {}

  TraitState state() const { return static_cast<TraitState>(reinterpret_cast<std::uintptr_t>(marked_) & 3); }
  std::byte *memory() const { return marked_ - static_cast<int>(state()); }
  /// The same for an active one, and otherwise a little further on.
  std::byte *memory_if_active() const { return marked_; }

private:
  std::byte *marked_;
};

/// Each hook is null unless the trait has it.
struct TraitCode {
  std::size_t size = 0;
  std::size_t alignment = 0;
  CTrait *(*construct)(void *memory) = nullptr;
  void (*destroy)(CTrait &) = nullptr;
  void (*set_defaults)(CTrait &) = nullptr;
  void (*spawn)(CTrait &) = nullptr;
  /// Updates the active ones.
  void (*update)(std::span<const TraitSlot>, bool scattered) = nullptr;
  bool (*handle)(CTrait &, const CEntityEvent &) = nullptr;
  void (*write)(CTrait &, CTStream *) = nullptr;
  void (*read)(CTrait &, CTStream *) = nullptr;
  void (*restored)(CTrait &, Restoration) = nullptr;
};

} // namespace detail

struct TraitType {
  /// The file id. No class of the same world may have it.
  ULONG id;
  const char *name;
  const Module *module;
  std::span<const Property> properties;
  /// What `requires` names.
  std::span<const TraitType *const> required{};
  std::span<const Input> inputs{};
  std::span<const Output> outputs{};
  detail::TraitCode detail;
};

struct EntityClass {
  ULONG id;
  /// The C++ name, such as `CDoor`.
  const char *name;
  /// What `name "..."` says.
  const char *display_name;
  const char *thumbnail;
  const EntityClass *base;
  /// Null for the runtime's own base classes.
  const Module *module;
  /// Those of this class alone, without its bases'.
  std::span<const Property> properties;
  std::span<const Component> components;
  detail::ClassCode detail;
  /// These too are of this class alone. es/traits.h lists all that an entity has.
  std::span<const TraitType *const> traits{};
  std::span<const Input> inputs{};
  std::span<const Output> outputs{};

  bool is_abstract() const { return detail.construct == nullptr; }
  /// A class counts as derived from itself.
  bool derives_from(const EntityClass &ancestor) const {
    if (ancestor.detail.is_free_procedure) return detail.is_rational;
    const EntityClass *type = this;
    while (type != nullptr && type != &ancestor) type = type->base;
    return type != nullptr;
  }
};

/// One .es file.
struct Module {
  const char *source;
  /// Null if the file has no class.
  const EntityClass *entity_class;
  std::span<const EventType *const> events;
  std::span<const detail::Annotation> annotations{};
  /// Null if the file has no trait.
  const TraitType *trait = nullptr;
  /// Traits of the runtime's libraries that its code may add, so that a save can hold them.
  std::span<const TraitType *const> library_traits{};
  /// Those that its code may run, for the same reason.
  std::span<const EntityClass *const> es_free_procedures{};
};

} // namespace es

inline constexpr ULONG EPROPF_HIDEINPERSPECTIVE = 1U << 0;

#pragma pop_macro("Bool")
