// A class with one property of any type. Its tables are written by hand, so that one program can have many
// editions of it.
#pragma once

#include <es/properties.h>
#include <es/values.h>
#include <es/world.h>

template <class T> class Boxed : public CEntity {
public:
  T value{};

  void SetDefaultProperties() override { es::detail::reset(value); }

  static const es::Property es_properties[1];
  static const es::EntityClass es_class;
  static const es::Module es_module;
};

template <class T>
constinit const es::Property Boxed<T>::es_properties[1]{es::detail::property<&Boxed::value>(
    {.id = 1, .name = "value", .type = es::PropertyType::Custom, .networked = true})};

template <class T>
constinit const es::EntityClass Boxed<T>::es_class{0xFEDCBA98,
                                                   "game::Boxed",
                                                   "",
                                                   "",
                                                   &CEntity::es_class,
                                                   &es_module,
                                                   es_properties,
                                                   {},
                                                   es::detail::class_code<Boxed, false>({}, {})};

template <class T> constinit const es::Module Boxed<T>::es_module{"Boxed.es", &es_class, {}};
