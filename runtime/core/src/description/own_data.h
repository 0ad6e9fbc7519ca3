// The state that has no description: what `Write_t` of a class or a trait, and `write` of a system, give.
#pragma once

#include "traits/entity_traits.h"

namespace es::detail {

/// Each result is valid until the next call. Most entities write nothing, and so can share one stream.
class OwnData : private CTMemoryStream {
public:
  std::string_view of(CEntity &entity) {
    rewind();
    EntityAccess::work_within(entity, [&] { entity.Write_t(this); });
    return view();
  }

  std::string_view of(const AttachedTrait &attached) {
    rewind();
    if (attached.type->detail.write != nullptr) write_own_data(attached, *this);
    return view();
  }

private:
  void rewind() {
    if (bytes_.empty()) return;
    bytes_.clear();
    position_ = 0;
  }
};

} // namespace es::detail
