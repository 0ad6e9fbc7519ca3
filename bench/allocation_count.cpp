#include "measure.h"

#include <cstdlib>
#include <new>

namespace {

std::size_t allocations = 0;

void *counted(void *memory) {
  ++allocations;
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

} // namespace

std::size_t allocation_count() { return allocations; }

// The library's array forms call these.
void *operator new(std::size_t size) { return counted(std::malloc(size)); }
void *operator new(std::size_t size, std::align_val_t alignment) {
  return counted(std::aligned_alloc(static_cast<std::size_t>(alignment), size));
}
void operator delete(void *memory) noexcept { std::free(memory); }
void operator delete(void *memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void *memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void *memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
