// The heap of the ecc program on Linux. A run is short and makes many small objects, so with the C library's
// alone a fifth of its instructions are in malloc and free, and much of its time in the kernel goes to
// touching fresh pages one by one. No allocator that is as quick to start is packaged as a static library.
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

#include <malloc.h>
#include <sys/mman.h>

namespace {

constexpr std::size_t kGrain = alignof(std::max_align_t);
constexpr std::size_t kLargestSmall = 512;
constexpr std::size_t kPage = 4096;
constexpr std::size_t kBatch = std::size_t{128} << 10;
/// What does not fit goes to malloc.
constexpr std::size_t kArenaSize = std::size_t{256} << 20;

struct FreeBlock {
  FreeBlock *next;
};

/// Each page of it holds blocks of one size. It is null if there was no room for it.
std::byte *arena = nullptr;
std::atomic<std::size_t> arenaUsed = 0;
std::array<std::uint8_t, kArenaSize / kPage> grainsOfPage;
/// By size in grains. A block goes to the list of the thread that frees it.
thread_local std::array<FreeBlock *, kLargestSmall / kGrain + 1> freeLists;

void touchAtOnce([[maybe_unused]] void *pages, [[maybe_unused]] std::size_t size) {
#ifdef MADV_POPULATE_WRITE
  madvise(pages, size, MADV_POPULATE_WRITE);
#endif
}

/// Before the parser's tables are built.
[[gnu::constructor(101)]] void prepareHeap() {
  void *pages =
      mmap(nullptr, kArenaSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  arena = pages == MAP_FAILED ? nullptr : static_cast<std::byte *>(pages);
#ifdef __GLIBC__
  // Large blocks are kept when they are freed, and used again.
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  mallopt(M_TOP_PAD, 1 << 20);
#endif
}

void addPage(std::size_t grains) {
  if (arena == nullptr || arenaUsed >= kArenaSize) return;
  const std::size_t offset = arenaUsed.fetch_add(kPage);
  if (offset >= kArenaSize) return;
  if (offset % kBatch == 0) touchAtOnce(arena + offset, kBatch);
  grainsOfPage[offset / kPage] = static_cast<std::uint8_t>(grains);
  for (std::size_t index = kPage / (grains * kGrain); index-- > 0;)
    freeLists[grains] = new (arena + offset + index * grains * kGrain) FreeBlock{freeLists[grains]};
}

} // namespace

void *operator new(std::size_t size) {
  if (size - 1 < kLargestSmall) {
    const std::size_t grains = (size + kGrain - 1) / kGrain;
    if (freeLists[grains] == nullptr) addPage(grains);
    if (FreeBlock *block = freeLists[grains]) {
      freeLists[grains] = block->next;
      return block;
    }
  }
  void *memory = std::malloc(size == 0 ? 1 : size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void operator delete(void *memory) noexcept {
  const std::size_t offset =
      reinterpret_cast<std::uintptr_t>(memory) - reinterpret_cast<std::uintptr_t>(arena);
  if (arena == nullptr || offset >= kArenaSize) return std::free(memory);
  FreeBlock *&list = freeLists[grainsOfPage[offset / kPage]];
  list = new (memory) FreeBlock{list};
}

void operator delete(void *memory, std::size_t /*size*/) noexcept { operator delete(memory); }
