// Typed references to entities.
#pragma once

#include <es/entity.h>

#include <compare>
#include <type_traits>

namespace es {
namespace detail {
[[noreturn]] void fail_null_ref(bool was_destroyed);
} // namespace detail

/// A counted reference to an entity of the class `T`, which may still be incomplete. It counts as null once
/// the entity is destroyed.
template <class T> class Ref {
public:
  Ref() = default;
  Ref(std::nullptr_t) {}
  template <class U>
    requires std::is_convertible_v<U *, T *>
  Ref(U *entity) : pointer_(entity) {}
  template <class U>
    requires std::is_convertible_v<U *, T *>
  Ref(const Ref<U> &other) : pointer_(other.es_pointer()) {}
  /// Any entity is a `CEntity`. For another class, use `es::cast`.
  template <class Pointer>
    requires std::is_same_v<Pointer, CEntityPointer> && std::is_same_v<T, CEntity>
  Ref(const Pointer &pointer) : pointer_(pointer) {}

  /// Null if the entity is destroyed.
  T *get() const { return *this ? static_cast<T *>(pointer_.ep_pen) : nullptr; }
  operator T *() const { return get(); }
  explicit operator bool() const {
    return pointer_.ep_pen != nullptr && (pointer_.ep_pen->en_ulFlags & ENF_DELETED) == 0;
  }
  /// These two are a script error for a reference that counts as null.
  T *operator->() const {
    if (!*this) detail::fail_null_ref(pointer_.ep_pen != nullptr);
    return static_cast<T *>(pointer_.ep_pen);
  }
  T &operator*() const { return *operator->(); }

  /// By the ids of the entities, destroyed or not, so that a set or a map keeps its order.
  template <class U> std::weak_ordering operator<=>(const Ref<U> &other) const {
    return es_id() <=> other.es_id();
  }
  template <class U> bool operator==(const Ref<U> &other) const {
    return *this && other ? es_pointer().ep_pen == other.es_pointer().ep_pen : !*this && !other;
  }

  const CEntityPointer &es_pointer() const { return pointer_; }
  ULONG es_id() const { return pointer_.ep_pen == nullptr ? 0 : pointer_.ep_pen->en_ulID; }

private:
  /// The only member, since the runtime takes a `Ref` for a `CEntityPointer`.
  CEntityPointer pointer_;
};

template <class T> Ref(T *) -> Ref<T>;

/// Null unless the entity is a `U` and is not destroyed.
template <class U> Ref<U> cast(CEntity *entity) {
  const bool is_one = entity != nullptr && (entity->en_ulFlags & ENF_DELETED) == 0 &&
                      entity->GetClass().derives_from(U::es_class);
  return is_one ? static_cast<U *>(entity) : nullptr;
}

template <class U, class T> Ref<U> cast(const Ref<T> &reference) {
  return cast<U>(reference.es_pointer().ep_pen);
}

} // namespace es
