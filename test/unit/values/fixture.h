#pragma once

#include "../errors.h"
#include "Holder.h"

#include <es/checksum.h>
#include <es/properties.h>
#include <es/saves.h>

class Holders : public testing::Test {
protected:
  Holders() { world.add(CHolder::es_class); }

  static const es::Property &property(const char *name) {
    return *es::find_property(CHolder::es_class, name);
  }
  CHolder &holder(ULONG id) const { return dynamic_cast<CHolder &>(*world.find(id)); }
  std::string text(ULONG id, const char *name) const { return es::get_text(holder(id), property(name)); }

  es::World world;
};
