// The heap of the ecc program: small objects come from LLVM's arenas. A run is short and makes many of them.
// Blocks are recycled, because `ecc lsp` runs for days.
#include <llvm/Support/Allocator.h>
#include <llvm/Support/ArrayRecycler.h>

#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

/// Blocks are made of these. The first one of a block holds its size, since `delete` is not always told that.
struct alignas(__STDCPP_DEFAULT_NEW_ALIGNMENT__) Unit {
  std::size_t objectSize;
};

using Recycler = llvm::ArrayRecycler<Unit>;

/// The arena's own slabs are larger, and so come from malloc.
constexpr std::size_t kLargestSmall = 512 - sizeof(Unit);

struct Heap {
  llvm::BumpPtrAllocator arena;
  /// A block goes to the thread that frees it.
  Recycler freed;
};

/// It is never destroyed, since objects outlive the thread that made them.
Heap &heapOfThread() {
  thread_local Heap *heap = nullptr;
  if (heap == nullptr) heap = new (llvm::safe_malloc(sizeof(Heap))) Heap;
  return *heap;
}

Recycler::Capacity capacityFor(std::size_t objectSize) {
  return Recycler::Capacity::get(1 + (objectSize + sizeof(Unit) - 1) / sizeof(Unit));
}

} // namespace

void *operator new(std::size_t size) {
  Unit *block = nullptr;
  if (size <= kLargestSmall) {
    Heap &heap = heapOfThread();
    block = heap.freed.allocate(capacityFor(size), heap.arena);
  } else if (size <= SIZE_MAX - sizeof(Unit)) {
    block = static_cast<Unit *>(std::malloc(sizeof(Unit) + size));
  }
  if (block == nullptr) throw std::bad_alloc();
  block->objectSize = size;
  return block + 1;
}

void operator delete(void *object) noexcept {
  if (object == nullptr) return;
  Unit *block = static_cast<Unit *>(object) - 1;
  if (block->objectSize <= kLargestSmall)
    heapOfThread().freed.deallocate(capacityFor(block->objectSize), block);
  else
    std::free(block);
}

void operator delete(void *object, std::size_t /*size*/) noexcept { operator delete(object); }
