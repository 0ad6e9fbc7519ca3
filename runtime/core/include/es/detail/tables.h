// Templates with which generated code fills in the tables of es/reflection.h. They name functions rather than
// write lambdas, of which each would be a class and three functions for every script to compile.
#pragma once

#include <es/detail/value_types.h>

#include <exception>

namespace es::detail {

template <class Pointer> struct MemberOf;
template <class O, class T> struct MemberOf<T O::*> {
  using Owner = O;
  using Type = T;
};

/// A generated list without the spare entry at its end.
template <class T, std::size_t N> constexpr std::span<const T> entries(const T (&list)[N]) {
  // The concepts behind this constructor take as long to check, for each `T`, as a small procedure to
  // compile.
  if constexpr (N > 1)
    return {&list[0], N - 1};
  else
    return {};
}

template <auto Member> void *address_of_field(void *owner) {
  return &(static_cast<typename MemberOf<decltype(Member)>::Owner *>(owner)->*Member);
}

template <auto Member> constexpr Field field(const char *name, const char *former_names = "") {
  return {name, &value_type<typename MemberOf<decltype(Member)>::Type>, address_of_field<Member>,
          former_names};
}

/// Null for a class.
template <class Owner> constexpr const TraitType *trait_of() {
  if constexpr (std::is_base_of_v<CTrait, Owner>)
    return &Owner::es_trait;
  else
    return nullptr;
}

/// The entity as its class, or one of its traits.
template <class Owner> Owner &part_of(CEntity &entity) {
  if constexpr (std::is_base_of_v<CTrait, Owner>)
    return *entity.GetTrait<Owner>();
  else
    return static_cast<Owner &>(entity);
}

/// A colour or flags, which scripts write as numbers of any type.
constexpr ULONG low_bits(std::uint64_t bits) { return static_cast<ULONG>(bits); }

/// What a property of this C++ type means to an editor, if the script does not say.
template <class T> constexpr PropertyType editor_type() {
  using Kind = ValueType::Kind;
  using enum PropertyType;
  const ValueType &type = value_type<T>;
  switch (type.kind) {
  case Kind::Boolean: return Boolean;
  case Kind::Signed: return type.size == sizeof(INDEX) ? Index : type.size == sizeof(U64) ? Index64 : Custom;
  case Kind::Unsigned: return type.size == sizeof(U64) ? Unsigned64 : Custom;
  case Kind::Real: return std::is_same_v<T, float> ? Float : std::is_same_v<T, double> ? Double : Custom;
  case Kind::Enum: return has_enum_table<T>() ? Enum : Custom;
  case Kind::String: return std::is_same_v<T, CTFileName> ? FileName : String;
  case Kind::EntityPointer: return EntityPointer;
  default: return std::is_same_v<T, FLOAT3D> ? Vector : std::is_same_v<T, CPlacement3D> ? Placement : Custom;
  }
}

template <auto Member> void *address_of_property(CEntity &entity) {
  return &(part_of<typename MemberOf<decltype(Member)>::Owner>(entity).*Member);
}

/// Adds what follows from the C++ member to what the script says.
template <auto Member> constexpr Property property(Property written) {
  using Parts = MemberOf<decltype(Member)>;
  written.value_type = &value_type<typename Parts::Type>;
  if (written.type == PropertyType::Custom) written.type = editor_type<typename Parts::Type>();
  if (written.type != PropertyType::Flags) written.enum_type = written.value_type->enum_type;
  written.address = address_of_property<Member>;
  written.trait = trait_of<typename Parts::Owner>();
  return written;
}

template <auto Method> constexpr Input input(const char *name, const char *former_names) {
  using Owner = typename MemberOf<decltype(Method)>::Owner;
  return {name, trait_of<Owner>(),
          [](CEntity &entity, CEntity *activator, CEntity *caller) {
            (part_of<Owner>(entity).*Method)(activator, caller);
          },
          former_names};
}

void fire_output(CEntity &entity, const Output &output, CEntity *activator);

/// Keeps the exception for the end of the tick. It is passed, since a DLL may have a C++ library of its own.
void record_failed_update(const CTrait &trait, const TraitType &type, const std::exception_ptr &failure);
/// For code that cannot catch.
void update_guarded(CTrait &trait, const TraitType &type, void (*update)(CTrait &));

/// Here rather than in the runtime, so that `OnUpdate` is inlined into the loop.
template <class T> void update_traits(std::span<const TraitSlot> slots, [[maybe_unused]] bool scattered) {
  const auto update = [](const TraitSlot &slot) {
    if (slot.state() != TraitState::Active) [[unlikely]]
      return;
    T &trait = *std::launder(reinterpret_cast<T *>(slot.memory_if_active()));
#ifdef __cpp_exceptions
    try {
      trait.OnUpdate();
    } catch (...) {
      record_failed_update(trait, T::es_trait, std::current_exception());
    }
#else
    update_guarded(trait, T::es_trait, [](CTrait &same) { static_cast<T &>(same).OnUpdate(); });
#endif
  };
#ifdef __GNUC__
  // Scattered traits cost nothing while they fit the processor's cache; beyond that they are fetched ahead.
  constexpr std::size_t kCachedBytes = 512 * 1024;
  constexpr std::size_t kLead = 32;
  if (scattered && slots.size() > kLead && slots.size() * sizeof(T) > kCachedBytes) {
    for (const TraitSlot &slot : slots.first(slots.size() - kLead)) {
      __builtin_prefetch((&slot)[kLead].memory_if_active(), 1);
      update(slot);
    }
    slots = slots.last(kLead);
  }
#endif
  for (const TraitSlot &slot : slots) update(slot);
}

template <class T> constexpr TraitCode trait_code() {
  TraitCode code{sizeof(T), alignof(T)};
  code.construct = [](void *memory) -> CTrait * { return ::new (memory) T(); };
  code.destroy = [](CTrait &trait) { static_cast<T &>(trait).~T(); };
  code.set_defaults = [](CTrait &trait) { static_cast<T &>(trait).SetDefaultProperties(); };
  if constexpr (requires(T trait) { trait.OnSpawn(); })
    code.spawn = [](CTrait &trait) { static_cast<T &>(trait).OnSpawn(); };
  if constexpr (requires(T trait) { trait.OnUpdate(); }) code.update = update_traits<T>;
  if constexpr (requires { &T::es_handle; })
    code.handle = [](CTrait &trait, const CEntityEvent &event) {
      return static_cast<T &>(trait).es_handle(event);
    };
  if constexpr (requires { &T::Write_t; })
    code.write = [](CTrait &trait, CTStream *stream) { static_cast<T &>(trait).Write_t(stream); };
  if constexpr (requires { &T::Read_t; })
    code.read = [](CTrait &trait, CTStream *stream) { static_cast<T &>(trait).Read_t(stream); };
  if constexpr (requires(T trait) { trait.OnRestored(Restoration::Load); })
    code.restored = [](CTrait &trait, Restoration how) { static_cast<T &>(trait).OnRestored(how); };
  return code;
}

template <class E> CEntityEvent *construct_event(void *memory) { return new (memory) E; }
template <class E> CEntityEvent *copy_event(void *memory, const CEntityEvent &from) {
  return new (memory) E(static_cast<const E &>(from));
}

template <class E> constexpr EventType event_type(const char *name, std::span<const Field> fields) {
  static_assert(alignof(E) <= alignof(std::max_align_t), "an event cannot have an over-aligned member");
  return {name,
          E::es_traits::code,
          fields,
          {sizeof(E), E::es_traits::is_trivial, construct_event<E>, copy_event<E>}};
}

/// The base of the class that holds a free procedure. An object of it lasts while the code runs.
class FreeProcedure {
public:
  FreeProcedure(CEntity &entity, Activation & /*run*/) : self(static_cast<CRationalEntity *>(&entity)) {}

  static constexpr int es_slots_end = CRationalEntity::es_slots_end;
  CRationalEntity *const self;
};

/// The entry point of a state. Where the optimiser inlines the procedure's function, the `switch` at its top
/// goes, and with it all code that the state does not lead to.
template <auto Method, std::uint32_t Index = kAnyState>
Verdict invoke(CEntity &entity, Activation &activation) {
  using Owner = typename MemberOf<decltype(Method)>::Owner;
  const std::uint32_t index = Index == kAnyState ? activation.es_state() : Index;
  if constexpr (std::is_base_of_v<FreeProcedure, Owner>)
    return (Owner(entity, activation).*Method)(activation, index);
  else
    return (static_cast<Owner &>(entity).*Method)(activation, index);
}

/// The parentheses zero the plain members, which have no defaults of their own.
template <class C> CEntity *construct_entity(void *memory) { return ::new (memory) C(); }

template <class C, bool Abstract>
constexpr ClassCode class_code(std::span<const Procedure *const> procedures, ClassHooks hooks) {
  ClassCode code{sizeof(C), alignof(C),      nullptr,    std::is_base_of_v<CRationalEntity, C>,
                 false,     C::es_slots_end, procedures, hooks};
  if constexpr (std::is_base_of_v<FreeProcedure, C>)
    code.is_free_procedure = code.is_rational = true;
  else if constexpr (!Abstract && !std::is_abstract_v<C>)
    code.construct = construct_entity<C>;
  if constexpr (requires { &C::HandleEvent; })
    code.dispatches_directly =
        std::is_same_v<decltype(&C::HandleEvent), decltype(&CRationalEntity::HandleEvent)>;
  if constexpr (requires { &C::OnRestored; })
    code.overrides_on_restored = !std::is_same_v<decltype(&C::OnRestored), decltype(&CEntity::OnRestored)>;
  return code;
}

} // namespace es::detail

// Without the optimiser, an entry point for each wait would only be more to compile.
#if defined(__OPTIMIZE__) || (defined(_MSC_VER) && defined(NDEBUG))
#define ES_DETAIL_WAIT_INDEX(index) index
#else
#define ES_DETAIL_WAIT_INDEX(index) es::detail::kAnyState
#endif
