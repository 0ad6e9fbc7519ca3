// Property tables as reflection, for editors and level loaders.
#pragma once

#include <es/error.h>
#include <es/script.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace es {

/// The class's own properties in the order written, then those of each base.
std::vector<const Property *> properties(const EntityClass &type);

/// Each gives the first match in the order of `properties`, or null.
const Property *find_property(const EntityClass &type, ULONG id);
const Property *find_property(const EntityClass &type, std::string_view name);
/// Labels match without regard to case.
const Property *find_property_by_label(const EntityClass &type, std::string_view label);

/// Those of the entity's class, then those of each of its traits.
std::vector<const Property *> properties(const CEntity &entity);
/// By `m_fHealth`, which finds the first of that name, or by `Breakable.m_fHealth`. Null if there is none.
const Property *find_property(const CEntity &entity, std::string_view name);

namespace detail {

/// Throws unless the entity has the property and its C++ type is `type`.
void *checked_address(const CEntity &entity, const Property &property, const ValueType &type);
void edit(CEntity &entity, const std::function<void()> &change);

} // namespace detail

/// `T` must be the property's C++ type. An enum can also be read and set as an `INDEX`.
template <class T> const T &get(const CEntity &entity, const Property &property) {
  return *static_cast<const T *>(detail::checked_address(entity, property, value_type<T>));
}

/// While time is frozen, an entity that was initialised is ended before the change and initialised after it.
template <class T> void set(CEntity &entity, const Property &property, const T &value) {
  void *address = detail::checked_address(entity, property, value_type<T>);
  // Ending the entity may change what `value` refers to.
  detail::edit(entity, [address, copy = value] { *static_cast<T *>(address) = copy; });
}

/// The value in the form that `set_text` takes. docs/runtime.md lists the forms.
std::string get_text(const CEntity &entity, const Property &property);

/// Like `set`. Text that does not fit throws an error that says what would, and changes nothing.
void set_text(CEntity &entity, const Property &property, std::string_view text);

/// What the property takes, such as "a number such as 1.5", if `set_text` would refuse the text in this
/// world. Otherwise it is empty.
std::string check_text(CWorld &world, const Property &property, std::string_view text);
std::string check_text(CWorld &world, const Field &member, std::string_view text);

/// Queues a new event with some members set from text. Throws `es::Error` and sends nothing if one does not
/// fit.
void send_event(CEntity &receiver, const EventType &type,
                std::span<const std::pair<const Field *, std::string>> members = {});

} // namespace es
