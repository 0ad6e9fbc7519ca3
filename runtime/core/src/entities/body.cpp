#include "entities/entity_access.h"

namespace es::detail {

Body &EntityAccess::body(CEntity &entity) {
  if (entity.es_body_ == nullptr) entity.es_body_ = new (core(entity).pool.allocate(sizeof(Body))) Body;
  return *entity.es_body_;
}

Body::Extras &EntityAccess::extras(CEntity &entity) {
  std::unique_ptr<Body::Extras> &extras = body(entity).extras;
  if (!extras) extras = std::make_unique<Body::Extras>();
  return *extras;
}

void ChildList::add(CEntity &child) {
  if (std::size_t{first_ + gaps_} * 2 > list_.size()) close_gaps();
  EntityAccess::extras(child).index_in_parent = static_cast<std::uint32_t>(list_.size());
  list_.push_back(&child);
}

void ChildList::remove(const CEntity &child) {
  list_[EntityAccess::extras_if_any(child)->index_in_parent] = nullptr;
  if (first_ + ++gaps_ == list_.size()) return clear();
  for (; list_.back() == nullptr; --gaps_) list_.pop_back();
  for (; list_[first_] == nullptr; --gaps_) ++first_;
}

void ChildList::close_gaps() const {
  std::erase(list_, nullptr);
  first_ = gaps_ = 0;
  std::uint32_t index = 0;
  for (const CEntity *child : list_) EntityAccess::extras_if_any(*child)->index_in_parent = index++;
}

} // namespace es::detail
